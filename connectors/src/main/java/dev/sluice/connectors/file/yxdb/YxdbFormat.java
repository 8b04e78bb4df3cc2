package dev.sluice.connectors.file.yxdb;

import dev.sluice.format.FileFormat;
import dev.sluice.step.ErrorPolicy;

/** An Alteryx database in the format of the original engine. */
public final class YxdbFormat extends FileFormat<FileFormat.NoOptions, FileFormat.NoOptions> {
  public YxdbFormat() {
    super(NoOptions.class, NoOptions.class, "yxdb");
  }

  @Override
  public Reader reader(String name, NoOptions options, ErrorPolicy onError) {
    return (file, notices) -> YxdbFile.describe(file);
  }

  @Override
  public boolean recognizes(String start) {
    return start.startsWith(YxdbFile.SIGNATURE) || start.startsWith(YxdbFile.AMP_SIGNATURE);
  }

  @Override
  public boolean canWrite() {
    return false;
  }

  @Override
  public boolean isText() {
    return false;
  }
}
