package dev.sluice.connectors.file.storage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.batch.Batch;
import dev.sluice.batch.ByteSink;
import dev.sluice.batch.BytesVector;
import dev.sluice.batch.Segment;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Vector;
import dev.sluice.environment.Reservation;
import dev.sluice.environment.RunEnvironment;
import dev.sluice.failure.RunFailure;
import dev.sluice.format.BlockSink;
import dev.sluice.format.FileLayout;
import dev.sluice.format.SeekableFile;
import dev.sluice.format.StagedBytes;
import dev.sluice.format.TableEncoder;
import dev.sluice.runtime.encoding.RowEncoding;
import dev.sluice.step.Commit;
import dev.sluice.step.CommitContext;
import dev.sluice.step.Run;
import dev.sluice.type.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Makes files of what {@link PartitionStager}s have staged, on all cores, a partition at a time.
 *
 * @param stored the columns of the files
 * @param finishing adds to an encoder's layout, as compression does
 */
public record PartitionCommit(
    PartitionedTarget target,
    Schema stored,
    Supplier<TableEncoder> encoders,
    UnaryOperator<FileLayout> finishing)
    implements Commit {
  /**
   * Some of a partition's rows: blocks that a subtask has encoded, and then ranges of rows that it
   * has not. A range takes two longs: its file's number and its length, and its start.
   */
  private static final class Stretch {
    final List<StagedBytes> blocks = new ArrayList<>();
    final LongStream.Builder ranges = LongStream.builder();

    /** That of the first range. The encoder takes all ranges for one segment. */
    @Nullable Segment segment;
  }

  private record Partition(List<@Nullable String> values, Deque<Stretch> stretches) {
    Partition(List<@Nullable String> values) {
      this(values, new ArrayDeque<>(List.of(new Stretch())));
    }

    void add(StagedBytes block) {
      if (stretches.getLast().segment != null) {
        stretches.add(new Stretch());
      }
      block.addTo(stretches.getLast().blocks);
    }

    void add(Segment segment, long file, long start, int length) {
      Stretch last = stretches.getLast();
      last.segment = requireNonNullElse(last.segment, segment);
      last.ranges.add((file << Integer.SIZE) | length).add(start);
    }
  }

  @Override
  public Turn turn() {
    return Turn.FILES;
  }

  @Override
  public void prepare(CommitContext context) {
    List<SeekableFile> files = new ArrayList<>();
    List<Partition> partitions = partitionsOf(context, files);
    OutputFile base = target.base().resolved();
    PartitionPublication publication =
        context.publication(
            target,
            PartitionPublication.class,
            () -> new PartitionPublication(target.resolved(), context.run()));
    Map<String, Long> figures =
        new ConcurrentHashMap<>(Map.of("partitions", (long) partitions.size()));
    Run run = context.run();
    RunEnvironment.current()
        .inParallel(
            partitions.size(),
            number -> {
              Partition partition = partitions.get(number);
              try {
                List<FileRef> parts = encode(partition, files, base, run, figures);
                for (int part = 0; part < parts.size(); part++) {
                  figures.merge(
                      "bytes-stored", parts.get(part).status().orElseThrow().size(), Long::sum);
                  publication.add(target.pathOf(partition.values(), part), parts.get(part));
                }
                return true;
              } catch (IOException e) {
                throw RunFailure.of(
                    "cannot write " + target.description(), Staging.withoutPaths(e));
              }
            });
    figures.forEach(context::count);
  }

  private static List<Partition> partitionsOf(CommitContext context, List<SeekableFile> files) {
    Map<List<@Nullable String>, Partition> all = new LinkedHashMap<>();
    Map<Integer, List<Partition>> bySubtask = new HashMap<>();
    for (Serializable message : context.commitMessages(Serializable.class)) {
      if (message instanceof PartitionStager.Keys keys) {
        bySubtask.put(
            keys.subtask(),
            keys.values().stream()
                .map(key -> all.computeIfAbsent(key, unused -> new Partition(key)))
                .toList());
      }
    }
    PartitionStager.requireFew(all.size());
    for (Serializable message : context.commitMessages(Serializable.class)) {
      if (message instanceof OpenPartitions.Block block) {
        requireNonNull(bySubtask.get(block.subtask())).get(block.partition()).add(block.bytes());
      } else if (message instanceof PartitionStager.Ranges ranges) {
        if (!files.contains(ranges.bytes().file())) {
          files.add(ranges.bytes().file());
        }
        long file = files.indexOf(ranges.bytes().file());
        for (int index = 0; index < ranges.partitions().length; index++) {
          int start = index == 0 ? 0 : ranges.ends()[index - 1];
          requireNonNull(bySubtask.get(ranges.subtask()))
              .get(ranges.partitions()[index])
              .add(
                  ranges.segment(),
                  file,
                  ranges.bytes().start() + start,
                  ranges.ends()[index] - start);
        }
      }
    }
    return List.copyOf(all.values());
  }

  private List<FileRef> encode(
      Partition partition,
      List<SeekableFile> files,
      OutputFile base,
      Run run,
      Map<String, Long> figures)
      throws IOException {
    TableEncoder encoder = encoders.get();
    FileLayout layout = finishing.apply(encoder.layout());
    List<FileRanges> readers = files.stream().map(FileRanges::new).toList();
    List<StagedBytes> staged = new ArrayList<>();
    try (StagedFile file = new StagedFile(base, run, layout.header());
        Reservation memory = RunEnvironment.current().memory().reserve()) {
      PartitionBlocks blocks = new PartitionBlocks(file, memory, staged::add);
      for (Stretch stretch : partition.stretches()) {
        staged.addAll(stretch.blocks);
        if (stretch.segment != null) {
          encode(stretch.ranges.build().toArray(), readers, stretch.segment, encoder, blocks);
          encoder.finish(blocks);
          blocks.flush();
        }
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } finally {
      IOUtils.close(readers.toArray(Closeable[]::new));
    }
    encoder.figures(true).forEach((figure, amount) -> figures.merge(figure, amount, Long::sum));
    return new FileAssembly(base, layout, run).filesOf(staged, target.makesFolders());
  }

  private void encode(
      long[] ranges, List<FileRanges> files, Segment segment, TableEncoder encoder, BlockSink out)
      throws IOException {
    ByteSink rows = new ByteSink(0);
    for (int index = 0; index < ranges.length; index += 2) {
      int length = (int) ranges[index];
      files
          .get((int) (ranges[index] >>> Integer.SIZE))
          .readFully(ranges[index + 1], rows.reserve(length), rows.size(), length);
      rows.setSize(rows.size() + length);
      if (rows.size() >= Batch.TARGET_BYTES || index + 2 == ranges.length) {
        write(rows, segment, encoder, out);
        rows = new ByteSink(0);
      }
    }
  }

  private void write(ByteSink rows, Segment segment, TableEncoder encoder, BlockSink out)
      throws IOException {
    RowEncoding encoding = RowEncoding.payload(stored, stored.all());
    ByteBuffer lengths = ByteBuffer.wrap(rows.bytes());
    for (int at = 0; at < rows.size(); ) {
      int[] starts = new int[Math.min(Batch.MAX_ROWS, rows.size() / Integer.BYTES)];
      int[] ends = new int[starts.length];
      int count = 0;
      for (int first = at;
          count < starts.length && at < rows.size() && at - first < Batch.TARGET_BYTES;
          at = ends[count++]) {
        starts[count] = at + Integer.BYTES;
        ends[count] = starts[count] + lengths.getInt(at);
      }
      Vector[] columns = RowEncoding.absentColumns(stored.size());
      encoding.decode(
          new BytesVector(rows.bytes(), starts, ends, Vector.NO_NULLS),
          Selection.first(count),
          columns);
      encoder.write(Batch.of(columns, count, segment, 0), out);
    }
  }
}
