package dev.sluice.components.order;

import dev.sluice.batch.BytesVectorBuilder;
import dev.sluice.batch.Selection;
import dev.sluice.components.formula.Project;
import dev.sluice.failure.Location;
import dev.sluice.option.ColumnName;
import dev.sluice.option.ColumnSelector;
import dev.sluice.option.Default;
import dev.sluice.option.Doc;
import dev.sluice.option.Main;
import dev.sluice.option.SortKey;
import dev.sluice.step.Binding;
import dev.sluice.step.ColumnUse;
import dev.sluice.step.Flow;
import dev.sluice.step.Node;
import dev.sluice.step.Step;
import dev.sluice.step.Wiring;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc(
    "Keeps one row for each key on port `unique`, and sends the others to `duplicates`. Both keep"
        + " the order of the input.")
public record Unique(
    @Main @Doc("The columns of the key; all of them if left out. Case counts.")
        @Nullable List<ColumnSelector> by,
    @Default("first") @Doc("Which row of each key to keep.") GroupWalk.Start keep,
    @Default("[]") @Doc(GroupWalk.ORDER_BY_DOC) List<SortKey> orderBy,
    @Default("match")
        @Doc(
            "Whether nulls `match` each other, or are `distinct`, so that every row with a null in"
                + " its key is kept.")
        Nulls nulls)
    implements Step {
  /** Whether two nulls are the same key. */
  public enum Nulls {
    MATCH,
    DISTINCT
  }

  /** Tells apart the rows that have a null in their key. */
  private static final ColumnName OWN_KEY = Project.hidden("own key");

  public static final String UNIQUE = "unique";
  public static final String DUPLICATES = "duplicates";

  private static final List<ColumnSelector> ALL_COLUMNS =
      List.of(new ColumnSelector.Match(Pattern.compile(""), Location.NOWHERE));

  public Unique {
    if (by != null && by.isEmpty()) {
      throw new IllegalArgumentException("by needs at least one column; leave it out for all");
    }
  }

  @Override
  public void wire(Wiring wiring) {
    List<ColumnSelector> key = by == null ? ALL_COLUMNS : by;
    if (nulls == Nulls.MATCH) {
      wiring.publishAll(deduplicate(wiring, wiring.input(), key));
      return;
    }
    Flow rows =
        wiring.add(context -> withOwnKeys(context.input(), key), wiring.input().direct()).out();
    Node node = deduplicate(wiring, rows, Stream.concat(key.stream(), Stream.of(OWN_KEY)).toList());
    wiring.publish(UNIQUE, Project.withoutHidden(wiring, node.port(LogicalUnique.UNIQUE)));
    wiring.publish(DUPLICATES, Project.withoutHidden(wiring, node.port(LogicalUnique.DUPLICATES)));
  }

  private Node deduplicate(Wiring wiring, Flow rows, List<ColumnSelector> key) {
    JobOrder order = new GroupWalk(wiring, key, orderBy, keep).order();
    return wiring.add(new LogicalUnique(order, wiring.isRead(DUPLICATES)), rows.direct());
  }

  /** A row's position is its own, so it serves as the key of one that must match no other. */
  private static Binding withOwnKeys(Schema schema, List<ColumnSelector> key) {
    int[] columns = ColumnSelector.selectAll(key, schema);
    return Binding.mapping(
            schema.plus(OWN_KEY.name(), Type.BYTES),
            batch -> {
              Selection complete = batch.rows();
              for (int column : columns) {
                complete = batch.column(column).nonNull(complete);
              }
              BytesVectorBuilder own = new BytesVectorBuilder(batch.rows().limit(), 0);
              Selection incomplete = batch.rows().without(complete);
              for (int i = 0; i < incomplete.size(); i++) {
                batch.positions().write(incomplete.slots()[i], own.sink());
                own.endValue(incomplete.slots()[i]);
              }
              return batch.plusColumns(own.build());
            })
        .using(ColumnUse.passingThrough(columns));
  }
}
