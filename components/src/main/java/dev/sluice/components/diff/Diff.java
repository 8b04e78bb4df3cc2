package dev.sluice.components.diff;

import dev.sluice.components.join.JoinSpec;
import dev.sluice.components.join.JoinType;
import dev.sluice.components.join.RepeatedKeys;
import dev.sluice.components.join.pairing.KeyNames;
import dev.sluice.components.join.pairing.Side;
import dev.sluice.components.order.Sort;
import dev.sluice.option.ColumnSelector;
import dev.sluice.option.Doc;
import dev.sluice.option.Main;
import dev.sluice.option.SortKey;
import dev.sluice.step.Flow;
import dev.sluice.step.Link;
import dev.sluice.step.Node;
import dev.sluice.step.Step;
import dev.sluice.step.Wiring;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The step {@code diff}: a join, a comparison of each pair, and a sort of what is read. */
@Doc(
    """
    Compares `from: [old, new]` row by row. Case counts, null equals null, and a repeated key fails \
    the run. `changes` has the column `change` (`added`, `removed` or `changed`), then the row, and \
    then `changed_columns`. The other ports have just the row: the new one, if there is one. All are \
    sorted by key.\
    """)
public record Diff(
    @Main(takesMapping = true)
        @Doc("The columns that identify a row: names that both inputs have, or `{old: new}`.")
        KeyNames keys,
    @Doc(
            "The columns to compare. By default, all but the keys, and both inputs must then have"
                + " the same.")
        @Nullable List<ColumnSelector> columns)
    implements Step {
  public static final List<String> PORTS =
      List.of("changes", "added", "removed", "changed", "same");

  @Override
  public void wire(Wiring wiring) {
    KeyNames exact = keys.matchingAllNulls();
    Node join =
        new JoinSpec(exact, JoinType.INNER, null, JoinSpec.Kind.ONE_TO_ONE)
            .wire(wiring, wiring.inputs().get(0), wiring.inputs().get(1));
    List<Link> links = new ArrayList<>(List.of(join.out().direct()));
    for (Side side : Side.values()) {
      RepeatedKeys.refuse(wiring, join.port(side.port()), exact, side);
      links.add(join.port(side.port()).direct());
    }
    Node compared = wiring.add(context -> new Comparing(this, context).binding(), links).rowByRow();
    Sort byKey = new Sort(keys.right().stream().map(name -> new SortKey(name, false)).toList());
    for (int port = 0; port < PORTS.size(); port++) {
      Flow rows = compared.port(port);
      wiring.publish(
          PORTS.get(port),
          wiring.isRead(PORTS.get(port)) ? byKey.sortedByUniqueKeys(wiring, rows) : rows);
    }
  }
}
