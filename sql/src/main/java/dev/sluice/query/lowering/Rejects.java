package dev.sluice.query.lowering;

import dev.sluice.components.formula.Project;
import dev.sluice.components.join.pairing.PairedColumns;
import dev.sluice.components.row.Union;
import dev.sluice.formula.FormulaBinder;
import dev.sluice.formula.bound.ColumnValue;
import dev.sluice.formula.bound.Constant;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.step.BindContext;
import dev.sluice.step.ErrorPolicy;
import dev.sluice.step.Link;
import dev.sluice.step.Node;
import dev.sluice.step.RowErrors;
import dev.sluice.step.Wiring;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * The rejects of a query. They have the columns of all its inputs, which are null where the
 * rejected row did not, or did no longer, have them.
 */
final class Rejects {
  private final Wiring wiring;
  private final Schema inputs;
  private final List<Link> links = new ArrayList<>();

  Rejects(Wiring wiring, Collection<Schema> tables) {
    this.wiring = wiring;
    this.inputs =
        tables.stream()
            .reduce((left, right) -> PairedColumns.of(left.columns(), right.columns()))
            .orElseThrow();
  }

  /** Notes a node that evaluates some expressions on the rows of a relation. */
  void note(Node node, Relation relation, List<SyntaxNode> expressions) {
    if (wiring.onError() == ErrorPolicy.REJECT
        && expressions.stream()
            .anyMatch(
                one -> new FormulaBinder(wiring, relation.schema(), "").bind(one).canFail())) {
      note(node, relation);
    }
  }

  /** Notes a node whose rejects have the columns of a relation. */
  void note(Node node, Relation relation) {
    if (wiring.onError() == ErrorPolicy.REJECT) {
      links.add(
          Project.add(
                  wiring, node.rejects(), new Restoring(inputs, List.copyOf(relation.origins())))
              .out()
              .direct());
    }
  }

  void publish() {
    if (wiring.onError() == ErrorPolicy.REJECT) {
      Node all =
          links.isEmpty()
              ? wiring.add(Constants.none(RowErrors.rejectsOf(inputs)))
              : wiring.add(new Union(Union.Matching.POSITION), links).rowByRow();
      wiring.publishRejects(all.ordered(false).out());
    }
  }

  private record Restoring(Schema inputs, List<Integer> origins) implements Project.Outputs {
    @Override
    public List<Project.Output> bind(BindContext context) {
      Schema rejected = RowErrors.rejectsOf(inputs);
      List<Project.Output> outputs = new ArrayList<>();
      for (int column = 0; column < rejected.size(); column++) {
        int source =
            column < inputs.size()
                ? origins.indexOf(column)
                : context.input().size() - (rejected.size() - column);
        Type type = rejected.type(column);
        outputs.add(
            new Project.Output(
                rejected.column(column),
                source < 0 ? new Constant(type, null) : new ColumnValue(source, type)));
      }
      return outputs;
    }
  }
}
