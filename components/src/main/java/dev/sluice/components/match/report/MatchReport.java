package dev.sluice.components.match.report;

import static java.util.Objects.requireNonNull;

import dev.sluice.components.match.model.Bits;
import dev.sluice.components.match.model.MatchModel;
import dev.sluice.components.page.Page;
import dev.sluice.option.ReportFile;
import dev.sluice.step.CommitContext;
import dev.sluice.step.Report;
import java.io.Serializable;

/** The report of {@code fuzzy-match}, from the model and what each node has found. */
public record MatchReport(String title, double probability) implements Report<Serializable> {
  @Override
  public Class<Serializable> partType() {
    return Serializable.class;
  }

  @Override
  public Conclusion conclude(Iterable<Serializable> parts, CommitContext context) {
    MatchModel model = null;
    Examples examples = new Examples(Bits.needed(probability));
    LinkCounts counts = new LinkCounts();
    GroupSizes sizes = new GroupSizes();
    for (Serializable part : parts) {
      if (part instanceof Examples some) {
        examples.addAll(some);
      } else if (part instanceof LinkCounts some) {
        counts.addAll(some);
      } else if (part instanceof GroupSizes some) {
        sizes.addAll(some);
      } else {
        model = (MatchModel) part;
      }
    }
    MatchFindings found =
        MatchFindings.of(requireNonNull(model), probability, examples, counts, sizes);
    return format ->
        format == ReportFile.Format.JSON
            ? found.json()
            : new Page("match", title, "")
                .html(
                    Page.stylesheet(MatchReport.class, "match.css"),
                    Page.template("components/match/report/Match.jte", found));
  }
}
