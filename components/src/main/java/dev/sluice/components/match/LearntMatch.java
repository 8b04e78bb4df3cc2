package dev.sluice.components.match;

import dev.sluice.components.formula.Project;
import dev.sluice.components.match.model.ContentKind;
import dev.sluice.components.match.model.MatchPlan;
import dev.sluice.components.match.report.MatchReport;
import dev.sluice.components.row.Union;
import dev.sluice.failure.Location;
import dev.sluice.option.ColumnName;
import dev.sluice.runtime.sort.RangeShuffle;
import dev.sluice.step.Flow;
import dev.sluice.step.Link;
import dev.sluice.step.Node;
import dev.sluice.step.Wiring;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;

/**
 * The nodes of a match that learns. Equal rows become one entry. A model is trained on a sample of
 * the entries, its rules put them into blocks, and the pairs in those that are likely enough become
 * edges. The entries that edges connect are then divided into groups.
 */
final class LearntMatch {

  private final Wiring wiring;
  private final FuzzyMatch options;
  private final List<Flow> members = new ArrayList<>();
  private final List<Flow> alone = new ArrayList<>();
  private final List<Link> findings = new ArrayList<>();
  private final Flow entries;
  private final Flow model;
  private final Flow edges;

  LearntMatch(Wiring wiring, FuzzyMatch options, List<Flow> numbered) {
    this.wiring = wiring;
    this.options = options;
    List<Flow> sides =
        IntStream.range(0, numbered.size()).mapToObj(side -> entriesOf(numbered, side)).toList();
    entries = sides.size() == 1 ? sides.get(0) : union(sides);
    List<MatchPlan.Field> fields = new ArrayList<>(options.columns().fields());
    if (!options.blockBy().isEmpty()) {
      fields.add(new MatchPlan.Field("block-by", ContentKind.BLOCK));
    }
    model = new Sampling(new MatchPlan(fields, sides.size() == 2)).train(wiring, entries);
    Flow sent =
        wiring.add(new SendEntries(), entries.direct(), model.broadcast()).ordered(false).out();
    Node compare =
        wiring
            .add(
                new CompareBlocks(
                    options.leastProbability(),
                    !options.report().isEmpty(),
                    options.compareAllUpTo()),
                sent.partitioned(),
                model.broadcast())
            .holdingRows()
            .ordered(false);
    edges = compare.out();
    findings.add(model.gathered());
    findings.add(compare.port(1).gathered());
  }

  private Flow entriesOf(List<Flow> numbered, int side) {
    int count = options.columns().names().size();
    MatchRule foldsOnly = new MatchRule(Collections.nCopies(count, Measure.LEVENSHTEIN), 0);
    Node prepare =
        wiring.add(
            new PrepareValues(options.columns().names(), options.blockBy(), foldsOnly),
            numbered.get(side).direct());
    Flow values = prepare.port(PrepareValues.COMPARABLE);
    Flow sorted =
        new RangeShuffle(wiring, schema -> ValueLayout.of(schema, foldsOnly).byEntry(), values)
            .index(values);
    Node collapse = wiring.add(new CollapseRows(foldsOnly, numbered.size(), side), sorted.direct());
    alone.add(prepare.port(PrepareValues.ALONE));
    members.add(collapse.port(1));
    return collapse.out();
  }

  /** Flows of {@link Verdicts} that together cover the rows of the one input. */
  List<Flow> verdicts() {
    Node connect =
        wiring.add(new ConnectEntries(options.leastProbability()), edges.gathered()).holdingRows();
    Node split = join(entries, connect.out());
    Flow connected =
        new RangeShuffle(wiring, GroupEntries::order, connect.out()).index(split.out());
    List<Flow> groups = new ArrayList<>();
    for (Flow some : List.of(connected, split.port(1))) {
      Node group =
          wiring.add(
              new GroupEntries(options.leastProbability()), some.direct(), model.broadcast());
      groups.add(group.out());
      findings.add(group.port(1).gathered());
    }
    report(connect.port(1));
    Flow rows = join(members.get(0), union(groups)).out();
    return List.of(wiring.add(GroupEntries::verdicts, rows.direct()).out(), alone.get(0));
  }

  /** The links between two inputs, as {@link DistinctEdges} gives them, for each pair of rows. */
  Flow linkedRows() {
    Flow sorted = new RangeShuffle(wiring, DistinctEdges::order, edges).index(edges);
    Node distinct = wiring.add(new DistinctEdges(options.leastProbability()), sorted.direct());
    report(distinct.port(1));
    Flow links = distinct.out();
    for (int side = 0; side < 2; side++) {
      String end = CompareBlocks.EDGES.name(side);
      String row = TableLinks.ROWS.get(side).name();
      Flow rows =
          Project.add(
                  wiring,
                  members.get(side),
                  context -> {
                    List<Project.Output> both = Project.copies(context.input());
                    return List.of(
                        new Project.Output(row, both.get(0).value()),
                        new Project.Output(end, both.get(1).value()));
                  })
              .out();
      links = TableLinks.join(wiring, links, rows, new ColumnName(end, Location.NOWHERE)).out();
    }
    return links;
  }

  private void report(Flow odds) {
    if (!options.report().isEmpty()) {
      findings.add(odds.gathered());
      String title = FilenameUtils.getBaseName(options.report().get(0).path().written());
      new MatchReport(title, options.leastProbability()).wire(wiring, options.report(), findings);
    }
  }

  private Node join(Flow left, Flow right) {
    return TableLinks.join(wiring, left, right, Project.hidden("entry"));
  }

  private Flow union(List<Flow> flows) {
    return wiring.add(Union.BY_NAME, flows.stream().map(Flow::direct).toList()).out();
  }
}
