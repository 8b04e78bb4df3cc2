package dev.sluice.connectors.file.storage;

import dev.sluice.format.FileLayout;
import dev.sluice.step.Commit;

/** A destination that takes all rows of a writer, which are not cut by their values. */
public interface WholeOutput {
  /** The output beside which the rows are staged. */
  OutputFile base();

  /** The commit for a node whose kernels stage into the base, with the layout's header. */
  Commit commit(FileLayout layout);
}
