package dev.sluice.components.match;

import static java.util.Objects.requireNonNull;

import dev.sluice.batch.Batch;
import dev.sluice.batch.ObjectBatch;
import dev.sluice.components.match.model.MatchModel;
import dev.sluice.components.match.model.PairWeigher;
import dev.sluice.step.Kernel;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A kernel whose input 1 is the model. */
abstract class ModelKernel implements Kernel {
  private @Nullable MatchModel model;
  private @Nullable PairWeigher weigher;

  @Override
  public final void accept(int input, Batch batch) throws IOException {
    if (input == 1) {
      model = ObjectBatch.open(batch, MatchModel.class);
      weigher = new PairWeigher(model);
    } else {
      accept(batch);
    }
  }

  abstract void accept(Batch batch) throws IOException;

  final MatchModel model() {
    return requireNonNull(model);
  }

  final PairWeigher weigher() {
    return requireNonNull(weigher);
  }
}
