package dev.sluice.connectors.file;

import dev.sluice.connectors.file.storage.OutputFile;
import dev.sluice.connectors.file.storage.PartitionCommit;
import dev.sluice.connectors.file.storage.PartitionStager;
import dev.sluice.connectors.file.storage.PartitionedTarget;
import dev.sluice.format.Sheet;
import dev.sluice.format.TableEncoder;
import dev.sluice.option.ColumnName;
import dev.sluice.option.Default;
import dev.sluice.option.Doc;
import dev.sluice.step.BindContext;
import dev.sluice.step.Binding;
import dev.sluice.type.Schema;
import dev.sluice.type.Type;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** The options of {@code write} for an output that is cut by values. */
public record Partitioning(
    @Default("[]")
        @Doc(
            "Columns whose values each get a folder column=value, or with {column} in the path a"
                + " file.")
        List<ColumnName> partitionBy,
    @Doc(
            "Whether to keep or remove the partitions of an earlier run that this one lacks."
                + " Without it, they stop the run.")
        PartitionedTarget.@Nullable Others otherPartitions,
    @Default("false")
        @Doc("Lets other-partitions: remove take all partitions when there are no rows.")
        boolean allowEmpty)
    implements Serializable {
  public Partitioning {
    if (partitionBy.isEmpty() && (otherPartitions != null || allowEmpty)) {
      throw new IllegalArgumentException("other-partitions and allow-empty need partition-by");
    }
    if (partitionBy.stream().map(ColumnName::name).distinct().count() < partitionBy.size()) {
      throw new IllegalArgumentException("partition-by names a column twice");
    }
  }

  PartitionedTarget targetFor(OutputFile whole, @Nullable Sheet sheet) {
    return PartitionedTarget.of(
        whole,
        partitionBy.stream().map(ColumnName::name).toList(),
        otherPartitions,
        allowEmpty,
        sheet);
  }

  /**
   * Binds a writer.
   *
   * @param encoders makes one for the columns that the files have
   */
  Binding bind(
      BindContext context,
      PartitionedTarget target,
      Write.Writer writer,
      Function<Schema, TableEncoder> encoders,
      WriteTarget kind) {
    Schema input = context.input();
    int[] keys = partitionBy.stream().mapToInt(column -> column.indexIn(input)).toArray();
    int[] stored =
        IntStream.range(0, input.size())
            .filter(column -> !target.makesFolders() || !ArrayUtils.contains(keys, column))
            .toArray();
    if (stored.length == 0) {
      throw context.mistake("partition-by", "partition-by leaves no column for the files");
    }
    Schema schema = new Schema(Arrays.stream(stored).mapToObj(input::column).toList());
    List<Type> types = Arrays.stream(keys).mapToObj(input::type).toList();
    // Columns that the format cannot hold are a mistake now, and not at the commit.
    TableEncoder unused = encoders.apply(schema);
    return Binding.of(
            input,
            task ->
                new PartitionKernel(
                    keys,
                    stored,
                    encoders.apply(schema),
                    new PartitionStager(
                        target,
                        types,
                        schema,
                        () -> encoders.apply(schema),
                        writer.isOrdered(),
                        writer.areSegmentsLoose(),
                        task),
                    task))
        .committedBy(
            new PartitionCommit(target, schema, () -> encoders.apply(schema), kind::compress));
  }
}
