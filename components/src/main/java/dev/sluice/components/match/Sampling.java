package dev.sluice.components.match;

import dev.sluice.batch.Batch;
import dev.sluice.batch.ObjectBatch;
import dev.sluice.components.match.model.MatchModel;
import dev.sluice.components.match.model.MatchPlan;
import dev.sluice.components.match.model.Trainer;
import dev.sluice.components.match.model.TrainingSample;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.step.Flow;
import dev.sluice.step.Operation;
import dev.sluice.step.StepContext;
import dev.sluice.step.Subgraph;
import dev.sluice.step.Summary;
import java.util.List;

/** A summary: the sample of some {@link CollapseRows#ENTRIES} that a model is trained on. */
record Sampling(MatchPlan plan) implements Summary<TrainingSample> {
  /** Adds the nodes, and gives the flow of the one {@link MatchModel}. */
  Flow train(Subgraph wiring, Flow entries) {
    Operation training =
        context ->
            Binding.of(
                ObjectBatch.SCHEMA,
                task ->
                    (input, batch) -> {
                      MatchModel model = Trainer.train(ObjectBatch.open(batch, type()), plan);
                      if (!model.isLearnt()) {
                        task.notice(
                            "there are too few different rows to learn from, so only near-certain"
                                + " pairs are linked");
                      }
                      task.emit(0, ObjectBatch.of(model));
                    });
    return wiring.add(training, wire(wiring, entries.direct()).direct()).out();
  }

  @Override
  public Class<TrainingSample> type() {
    return TrainingSample.class;
  }

  @Override
  public Bound<TrainingSample> bind(BindContext context) {
    return new Bound<>(
        context.input().all(), () -> new Drawing(new TrainingSample(plan.fields().size())));
  }

  @Override
  public TrainingSample merge(List<TrainingSample> parts, StepContext context) {
    TrainingSample all = new TrainingSample(plan.fields().size());
    parts.forEach(all::addAll);
    return all;
  }

  private record Drawing(TrainingSample result) implements Collector<TrainingSample> {
    @Override
    public void add(Batch batch) {
      long[] ids = batch.column(0).asLongs().values();
      long[] rows = batch.column(1).asLongs().values();
      for (int i = 0; i < batch.size(); i++) {
        int slot = batch.rows().slots()[i];
        result.add(ids[slot], rows[slot] > 1, batch.column(2).asBytes(), slot);
      }
    }
  }
}
