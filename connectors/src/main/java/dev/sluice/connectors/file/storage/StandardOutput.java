package dev.sluice.connectors.file.storage;

import dev.sluice.failure.RunFailure;
import dev.sluice.format.FileLayout;
import dev.sluice.option.FilePath;
import dev.sluice.step.Commit;
import dev.sluice.step.Destination;
import dev.sluice.step.Publication;
import dev.sluice.step.Run;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;

/**
 * The process's standard output. It gets a finished file when the phase commits.
 *
 * @param base a file in the temporary folder, beside which the rows are staged
 */
public record StandardOutput(OutputFile base) implements Destination, WholeOutput {
  private static final int BUFFER_BYTES = 64 << 10;

  public static StandardOutput of(FilePath path, PartNames names) {
    FilePath temporary =
        new FilePath(
            "standard output",
            FilePath.resolve(Scratch.parent().toString(), "sluice-standard-output"),
            path.location());
    return new StandardOutput(new OutputFile(temporary, names, WriteMode.REPLACE, false));
  }

  @Override
  public String description() {
    return base.description();
  }

  @Override
  public boolean clashesWith(Destination other) {
    return other instanceof StandardOutput;
  }

  @Override
  public boolean mayOverwriteInput() {
    return false;
  }

  @Override
  public boolean isRepeatable() {
    return false;
  }

  @Override
  public void cleanUp(Run run) throws IOException {
    base.cleanUp(run);
  }

  @Override
  public Commit commit(FileLayout layout) {
    return Commit.ofFiles(
        context -> {
          FileRef file =
              new FileAssembly(base, layout, context.run())
                  .filesOf(FileCommit.staged(context), false)
                  .get(0);
          context.publication(this, Printing.class, () -> new Printing(file));
        });
  }

  private record Printing(FileRef file) implements Publication {
    @Override
    public String description() {
      return "standard output";
    }

    /** A reader that has closed the pipe has all that it wants. */
    @Override
    public void publish() throws IOException {
      try (InputStream bytes = file.open(0)) {
        IOUtils.copy(bytes, new FileOutputStream(FileDescriptor.out), BUFFER_BYTES);
      } catch (IOException e) {
        if (!Pipes.isPipe(Path.of("/dev/stdout"))) {
          throw RunFailure.of("cannot write standard output", e);
        }
      }
    }

    @Override
    public void close() throws IOException {
      file.delete();
    }
  }
}
