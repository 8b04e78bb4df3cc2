package dev.sluice.query.lowering;

import dev.sluice.components.formula.Filter;
import dev.sluice.components.formula.Project;
import dev.sluice.components.join.pairing.PairedColumns;
import dev.sluice.components.row.Union;
import dev.sluice.convert.PassThrough;
import dev.sluice.failure.Wording;
import dev.sluice.formula.FormulaBinder;
import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.syntax.Span;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.option.ColumnName;
import dev.sluice.option.ColumnSelector;
import dev.sluice.query.front.QueryText;
import dev.sluice.step.BindContext;
import dev.sluice.step.Flow;
import dev.sluice.step.Node;
import dev.sluice.step.Wiring;
import dev.sluice.type.Column;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Adds the nodes that work on a query's rows one by one, and notes those that can reject a row. */
record Nodes(Wiring wiring, QueryText text, Rejects rejects) {
  /** The rows that pass a test, and the others. */
  record Split(Relation passing, Relation failing) {}

  /** A value, and a name for it in messages. */
  record Named(String name, SyntaxNode value) implements Serializable {}

  Expressions expressions(Relation relation) {
    return new Expressions(text, relation.fields());
  }

  Span whole() {
    return text.whole();
  }

  ColumnName nameOf(Relation relation, int field) {
    return new ColumnName(relation.name(field), whole().location());
  }

  List<ColumnSelector> selectors(Relation relation, List<Integer> fields) {
    return fields.stream()
        .<ColumnSelector>map(field -> nameOf(relation, field))
        .distinct()
        .toList();
  }

  Expression bind(Relation relation, SyntaxNode value) {
    return new FormulaBinder(wiring, relation.schema(), "").bind(value);
  }

  /** The relation with a further field for each value. */
  Relation plus(Relation relation, List<Named> values) {
    List<Named> all = new ArrayList<>();
    for (int column = 0; column < relation.schema().size(); column++) {
      all.add(new Named(relation.schema().name(column), new SyntaxNode.ColumnAt(whole(), column)));
    }
    List<Integer> fields = new ArrayList<>(relation.fields());
    for (Named value : values) {
      fields.add(value.value instanceof SyntaxNode.ColumnAt column ? column.index() : all.size());
      if (!(value.value instanceof SyntaxNode.ColumnAt)) {
        all.add(value);
      }
    }
    return (all.size() == relation.schema().size()
            ? relation
            : relation.extendedIn(project(relation, all).out()))
        .withFields(fields);
  }

  Relation plusUnnamed(Relation relation, List<SyntaxNode> values) {
    return plus(relation, values.stream().map(value -> new Named(labelOf(value), value)).toList());
  }

  /** The relation whose fields are the values. */
  Relation compute(Relation relation, List<Named> values) {
    return plus(relation, values)
        .picking(Relation.numbers(relation.width(), relation.width() + values.size()));
  }

  String labelOf(SyntaxNode value) {
    return value.span().equals(whole())
        ? "value"
        : Wording.shorten(value.span().text().replaceAll("\\s+", " "), 40);
  }

  /** The relation in a flow that has exactly one column for each field, under a name of its own. */
  Relation narrow(Relation relation) {
    List<Named> columns =
        Relation.numbers(0, relation.width()).stream()
            .map(field -> new Named(relation.name(field), expressions(relation).field(field)))
            .toList();
    Flow flow = project(relation, columns).out();
    return new Relation(
        flow,
        flow.knownSchema().orElseThrow(),
        Relation.numbers(0, columns.size()),
        relation.fields().stream().map(relation.origins()::get).toList());
  }

  /** The relation with none of its columns named as one of the other's. */
  Relation apartFrom(Relation other, Relation relation) {
    List<Column> both =
        PairedColumns.of(other.schema().columns(), relation.schema().columns()).columns();
    List<Column> own = both.subList(other.schema().size(), both.size());
    if (own.equals(relation.schema().columns())) {
      return relation;
    }
    List<Named> renamed =
        Relation.numbers(0, own.size()).stream()
            .map(
                column ->
                    new Named(own.get(column).name(), new SyntaxNode.ColumnAt(whole(), column)))
            .toList();
    Flow flow = project(relation, renamed).out();
    return new Relation(
        flow, flow.knownSchema().orElseThrow(), relation.fields(), relation.origins());
  }

  /** A name that is taken gets a number. */
  Node project(Relation relation, List<Named> values) {
    Node node = Project.add(wiring, relation.flow(), new Computing(List.copyOf(values)));
    rejects.note(node, relation, values.stream().map(Named::value).toList());
    return node;
  }

  Split split(Relation relation, SyntaxNode test) {
    Node node = wiring.add(new Filter(test), relation.flow().direct()).rowByRow();
    rejects.note(node, relation, List.of(test));
    return new Split(relation.in(node.port(0)), relation.in(node.port(1)));
  }

  Relation filter(Relation relation, List<RexNode> conditions) {
    return conditions.isEmpty()
        ? relation
        : split(relation, expressions(relation).allTrue(conditions)).passing;
  }

  /** The rows of relations whose flows have the same columns. */
  Relation combine(List<Relation> alike) {
    return alike.size() == 1 ? alike.get(0) : alike.get(0).in(union(alike).out());
  }

  /** The rows of relations that have as many fields, and types that go together. */
  Relation append(List<Relation> relations) {
    Node node = union(relations.stream().map(this::narrow).toList());
    Relation all = Relation.of(node.out());
    if (relations.stream()
        .anyMatch(
            one ->
                IntStream.range(0, one.width())
                    .anyMatch(at -> PassThrough.between(one.type(at), all.type(at)).canFail()))) {
      rejects.note(node, all);
    }
    return all;
  }

  private Node union(List<Relation> relations) {
    return wiring
        .add(
            new Union(Union.Matching.POSITION),
            relations.stream().map(one -> one.flow().direct()).toList())
        .rowByRow();
  }

  private record Computing(List<Named> values) implements Project.Outputs {
    @Override
    public List<Project.Output> bind(BindContext context) {
      List<Project.Output> outputs = new ArrayList<>();
      Set<String> taken = new HashSet<>();
      for (Named value : values) {
        String name = value.name;
        for (int repeat = 2; !taken.add(name); repeat++) {
          name = value.name + "_" + repeat;
        }
        FormulaBinder binder = new FormulaBinder(context, context.input(), name);
        Expression bound = binder.bind(value.value);
        outputs.add(
            new Project.Output(new Column(name, bound.type(), binder.hintsOf(value.value)), bound));
      }
      return outputs;
    }
  }
}
