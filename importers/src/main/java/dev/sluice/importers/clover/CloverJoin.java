package dev.sluice.importers.clover;

import dev.sluice.importers.Untranslatable;
import dev.sluice.importers.clover.CloverType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Translates the joins of a master, on the first port, with one or more slaves. */
final class CloverJoin {
  /** The fields of the master and of one slave that must be equal. */
  private record Keys(List<String> master, List<String> slave) {}

  private CloverJoin() {}

  /** Its key has a part for each slave, as in {@code $a=$b;$c=$d#$a=$e}. */
  static void byHash(CloverSteps steps) {
    steps.node().ignore("hashTableSize");
    List<Keys> keys = new ArrayList<>();
    for (String part : parts(steps)) {
      keys.add(
          keys(
              steps,
              keys.size() + 1,
              part.replaceAll("=[^;|:]*", ""),
              part.replaceAll("[^;|:]*=", "")));
    }
    join(
        steps,
        keys,
        steps.node().flag("slaveDuplicates", false) ? "all" : "first",
        "inner",
        "leftOuter",
        "fullOuter");
  }

  /** Its key has a part for each input, as in {@code $a;$c#$b;$d}. */
  static void byMerge(CloverSteps steps) {
    steps.node().ignore("ascendingInputs");
    List<String> parts = parts(steps);
    List<Keys> keys =
        IntStream.range(1, Math.max(2, parts.size()))
            .mapToObj(
                port ->
                    keys(steps, port, parts.get(0), parts.get(Math.min(port, parts.size() - 1))))
            .toList();
    join(
        steps,
        keys,
        steps.node().flag("slaveDuplicates", true) ? "all" : "last",
        "inner",
        "leftOuter");
  }

  private static List<String> parts(CloverSteps steps) {
    return List.of(steps.node().text("joinKey").replaceFirst("[#\\s]+$", "").split("#", -1));
  }

  private static Keys keys(CloverSteps steps, int port, String master, String slave) {
    CloverMetadata left = steps.inputMetadata(0);
    CloverMetadata right = steps.inputMetadata(port);
    Keys keys =
        new Keys(
            CloverKey.names(CloverKey.parse(master, left)),
            CloverKey.names(CloverKey.parse(slave, right)));
    List<Kind> kinds = keys.master.stream().map(name -> left.field(name).kind()).toList();
    if (kinds.isEmpty()
        || !kinds.equals(keys.slave.stream().map(name -> right.field(name).kind()).toList())) {
      throw new Untranslatable("its keys are missing, or differ in type");
    }
    return keys;
  }

  /** Joins them. {@code keep} says which slave records of one key count. */
  private static void join(CloverSteps steps, List<Keys> keys, String keep, String... types) {
    CloverNode node = steps.node();
    steps.requireInputs(keys.size() + 1);
    String type =
        !node.has("joinType") && node.flag("leftOuterJoin", false)
            ? "leftOuter"
            : node.oneOf("joinType", types);
    boolean isFull = type.equals("fullOuter");
    if (isFull && keys.size() > 1) {
      throw new Untranslatable("a full outer join of several slaves is not translated");
    }
    List<CtlScope.Input> inputs =
        new ArrayList<>(List.of(new CtlScope.Input(steps.inputMetadata(0), "", isFull)));
    CloverRows rows = steps.input(0);
    for (Keys key : keys) {
      int port = inputs.size();
      String prefix = "in" + port + ".";
      inputs.add(new CtlScope.Input(steps.inputMetadata(port), prefix, !type.equals("inner")));
      CloverRows slave = steps.input(port);
      if (!keep.equals("all")) {
        slave =
            steps.add(
                slave.requireOrder(),
                "unique",
                CloverSteps.options("by", key.slave, "keep", keep, "nulls", "distinct"));
      }
      slave =
          steps.add(
              slave, "rename", Map.of("expression", "'" + prefix + "' + [_CurrentFieldName_]"));
      List<Map<String, String>> pairs =
          IntStream.range(0, key.master.size())
              .mapToObj(index -> Map.of(key.master.get(index), prefix + key.slave.get(index)))
              .toList();
      Map<String, Object> options =
          CloverSteps.options(
              "keys", pairs, "type", type.replace("Outer", ""), "keep-order", rows.isOrdered());
      rows = rows.at(steps.add(List.of(rows.from(), slave.from()), "join", options));
    }
    if (keys.size() == 1 && type.equals("inner")) {
      steps.pass(1, rows.port("left-only"));
    }
    CloverMapping.transform(steps, rows, inputs, List.of(0));
  }
}
