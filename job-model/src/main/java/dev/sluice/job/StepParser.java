package dev.sluice.job;

import static java.util.function.Predicate.not;

import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Mistakes;
import dev.sluice.failure.Wording;
import dev.sluice.option.Option;
import dev.sluice.option.Options;
import dev.sluice.option.Scope;
import dev.sluice.option.Value;
import dev.sluice.step.ErrorPolicy;
import dev.sluice.step.Step;
import dev.sluice.step.StepType;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads one step at a time: its type, its options and its id. */
final class StepParser {
  private final StepCatalog catalog;
  private final Connections connections;
  private final Mistakes mistakes;
  private final Mistakes missing;

  /**
   * Makes a parser.
   *
   * @param missing the mistakes of parameters that have no value. Unless they are among the job's,
   *     they make a step {@link Unready}.
   */
  StepParser(StepCatalog catalog, Connections connections, Mistakes mistakes, Mistakes missing) {
    this.catalog = catalog;
    this.connections = connections;
    this.mistakes = mistakes;
    this.missing = missing;
  }

  /** The ids that the steps of one list spell out. */
  Set<String> givenIds(List<Value.Mapping> items) {
    Set<String> taken = new HashSet<>();
    for (Value.Mapping item : items) {
      Optional<String> id = givenId(item);
      if (id.isPresent() && !taken.add(id.get())) {
        mistakes.add(
            item.get("id").orElseThrow().location(),
            "the id " + Wording.quote(id.get()) + " is already taken");
      }
    }
    return taken;
  }

  String idOf(Value.Mapping item, String type, Set<String> taken) {
    return givenId(item).orElseGet(() -> freeId(type, taken));
  }

  /** Adds a macro's parameters to a scope. */
  Scope parameters(ParameterParser parser, Scope outer, List<Value.Entry> declarations) {
    Mistakes found = new Mistakes();
    Scope scope = parser.parse(outer, declarations, found, found);
    found.all().stream().filter(not(missing.all()::contains)).forEach(mistakes::add);
    return scope;
  }

  Draft.OfStep draft(String prefix, Value.Mapping item, Set<String> taken) {
    Value.Mapping common = item.only(CommonKeys.NAMES::contains);
    CommonKeys keys =
        mistakes
            .attempt(() -> Options.read(common, CommonKeys.class))
            .or(() -> lenientKeys(common))
            .orElse(null);
    List<Value.Entry> others = item.only(key -> !CommonKeys.NAMES.contains(key)).entries();
    Optional<Value.Entry> typeEntry = typeEntry(others, item);
    String id =
        prefix + idOf(item, typeEntry.map(entry -> entry.key().source()).orElse("step"), taken);
    StepType type = typeEntry.flatMap(entry -> catalog.find(entry.key().source())).orElse(null);
    if (type == null) {
      return new Draft.OfStep(id, item, keys, null, null, StepText.NONE);
    }
    Value options = typeEntry.orElseThrow().value();
    Step step = null;
    try {
      options = connections.addTo(options, type);
      step = Options.read(options, type.options());
    } catch (JobMistakes thrown) {
      if (mistakes.all().containsAll(thrown.mistakes())
          || !missing.all().containsAll(thrown.mistakes())) {
        mistakes.addAll(thrown);
      } else {
        step = new Unready(thrown.mistakes());
      }
    }
    if (step == null || others.size() != 1) {
      step = type.keepsColumns() ? new StandIn(type) : null;
    }
    StepText text = StepText.of(new Value.Entry(typeEntry.orElseThrow().key(), options), type);
    int named = item.get("from").map(from -> from.asItems().size()).orElse(0);
    return new Draft.OfStep(
        id, item, keys, step == null ? type : step.narrow(type, named), step, text);
  }

  /** Keys under which a step's columns can still be checked. That takes only a sound phase. */
  private static Optional<CommonKeys> lenientKeys(Value.Mapping common) {
    return new Mistakes()
        .attempt(() -> Options.read(common.only("phase"::equals), CommonKeys.class))
        .map(keys -> new CommonKeys(null, null, keys.phase(), ErrorPolicy.REJECT, null));
  }

  /** The entry that names the type, or seems meant to. Any other entry is a mistake. */
  private Optional<Value.Entry> typeEntry(List<Value.Entry> entries, Value.Mapping item) {
    if (entries.isEmpty()) {
      mistakes.add(
          item.location(), "a step needs a key that names its type, as in \"read: in.csv\"");
      return Optional.empty();
    }
    Optional<Value.Entry> known =
        entries.stream()
            .filter(entry -> catalog.find(entry.key().source()).isPresent())
            .findFirst();
    Optional<StepType> type = known.flatMap(entry -> catalog.find(entry.key().source()));
    List<String> valid =
        Stream.of(catalog.names(), List.of(Use.KEY, ForEach.KEY), CommonKeys.NAMES)
            .flatMap(List::stream)
            .toList();
    for (Value.Entry entry : entries) {
      if (!known.equals(Optional.of(entry))) {
        String key = entry.key().source();
        mistakes.add(
            entry.key().location(),
            type.isPresent() ? strayKey(key, type.get()) : Wording.unknown("step", key, valid));
      }
    }
    return known.or(() -> Optional.of(entries.get(0)));
  }

  private String strayKey(String key, StepType type) {
    if (Option.of(type.options()).stream().anyMatch(option -> option.name().equals(key))) {
      return "%1$s is an option of %2$s, so it goes inside it, as in %2$s: {%1$s: ...}"
          .formatted(key, type.name());
    }
    if (catalog.find(key).isPresent()) {
      return "a step has one type, and this one is %s; start %s with its own \"- \""
          .formatted(type.name(), key);
    }
    return Wording.unknown("key", key, CommonKeys.NAMES)
        + " (the options of "
        + type.name()
        + " go inside it: in braces, or indented further)";
  }

  private Optional<String> givenId(Value.Mapping item) {
    return item.get("id")
        .filter(id -> id instanceof Value.Scalar scalar && !scalar.isNull())
        .flatMap(id -> mistakes.attempt(() -> Options.read(id, String.class)));
  }

  /** The name, or the first of {@code name-2}, {@code name-3}… that is free. It is taken. */
  static String freeId(String type, Set<String> taken) {
    String id = type;
    for (int repeat = 2; !taken.add(id); repeat++) {
      id = type + "-" + repeat;
    }
    return id;
  }
}
