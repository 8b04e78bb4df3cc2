package dev.sluice.importers.datacleaner;

import static java.util.stream.Collectors.joining;

import dev.sluice.importers.Untranslatable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The transformers of dates. A date becomes a timestamp on the clocks of its time zone. */
final class AnalysisDates {
  static final List<AnalysisRule> RULES =
      List.of(
          new AnalysisRule(
              "Convert to date",
              "`formula`, `check`",
              "From text, with masks of numbers. A value that DataCleaner would guess at stops the"
                  + " run.",
              AnalysisDates::toDate),
          new AnalysisRule("Date to age", "`formula`", "", AnalysisDates::age),
          new AnalysisRule(
              "Extract date part", "`formula`", "Without week numbers", AnalysisDates::parts),
          new AnalysisRule(
              "Format date",
              "`formula`",
              "With yyyy, MM, dd, HH, mm and ss",
              AnalysisDates::format));

  /** Two of the default masks. They are not translated, so their values count as guesses. */
  private static final List<String> WITH_OFFSET = List.of("yyyyMMddHHmmssZ", "yyMMddHHmmssZ");

  private static final List<String> DEFAULT_MASKS =
      Stream.concat(
              Stream.of("yyyy-MM-dd HH:mm:ss.S", "yyyy-MM-dd HH:mm:ss", "yyyy-MM-dd HH:mm"),
              Stream.of("yyyy-MM-dd", "dd-MM-yyyy", "MM-dd-yyyy")
                  .flatMap(mask -> Stream.of(mask, mask.replace('-', '.'), mask.replace('-', '/'))))
          .toList();

  /**
   * What DataCleaner makes a date of although no mask fits: numbers, words and loose timestamps.
   */
  private static final List<String> GUESSED =
      List.of(
          "[-+]?\\d+",
          "\\d{11,}[-+Z].*",
          "(now|today|yesterday)\\(\\)",
          "shifted_today.+",
          ".*\\d-.*:.*:.*\\..*");

  private static final List<String> WEEKDAYS =
      List.of("MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY");

  private AnalysisDates() {}

  private static void toDate(AnalysisDraft draft) {
    String zone = draft.properties.find("Time zone").orElse(AnalysisColumn.UTC);
    if (!ZoneId.getAvailableZoneIds().contains(zone)) {
      throw AnalysisProperties.unsupported("Time zone", zone);
    }
    List<AnalysisDateMask> masks =
        draft.properties.findList("Date masks").orElse(DEFAULT_MASKS).stream()
            .filter(mask -> !WITH_OFFSET.contains(mask))
            .map(AnalysisDateMask::of)
            .toList();
    if (masks.isEmpty() || masks.stream().filter(AnalysisDateMask::isPacked).count() > 1) {
      throw new Untranslatable("it has no plain date mask, or several without separators");
    }
    List<String> texts = draft.inputs.all().stream().map(AnalysisColumn::text).toList();
    List<String> formulas = texts.stream().map(text -> parsing(text, masks, zone)).toList();
    draft.add(
        draft.defining(AnalysisColumn.Kind.DATE, zone, formulas).with("on-error", "set-null"));

    String guessed =
        Stream.concat(GUESSED.stream(), masks.stream().map(AnalysisDateMask::doubtful))
            .distinct()
            .collect(joining("|", "(?is)", ""));
    List<Object> rules = new ArrayList<>();
    for (AnalysisColumn date : draft.outputs.columns()) {
      String isGuess =
          "IsNull(%s) AND REGEX_Match(%s, '%s')"
              .formatted(date.value(), texts.get(rules.size()), guessed);
      String isTaken =
          draft.condition.equals(AnalysisScope.ALWAYS) ? "" : "(" + draft.condition + ") AND ";
      rules.add(
          AnalysisOptions.of(
              "name", "DataCleaner would not guess at " + date.label(),
              "holds", "NOT (" + isTaken + isGuess + ")"));
    }
    draft.add("guesses", "check", Map.of("rules", rules));
  }

  /** The way through UTC fails for a time that the zone's clocks skip, as DataCleaner does. */
  private static String parsing(String text, List<AnalysisDateMask> masks, String zone) {
    String branches =
        masks.stream()
            .map(
                mask ->
                    "REGEX_Match(%1$s, '%2$s') THEN ToDateTime(DateTimeParse(%1$s, '%3$s'))"
                        .formatted(text, mask.shape(), mask.format()))
            .collect(joining("\nELSEIF ", "IF ", "\nELSE Null() ENDIF"));
    return zone.equals(AnalysisColumn.UTC)
        ? branches
        : "DateTimeToLocal(DateTimeToUTC(\n%s, '%s'), '%2$s')".formatted(branches, zone);
  }

  /** Whoever was born on 29 February is a year older on the 28th, which DateTimeDiff denies. */
  private static void age(AnalysisDraft draft) {
    AnalysisColumn column = draft.inputs.one();
    String date = "ToDateTime(" + column.value(AnalysisColumn.Kind.DATE) + ")";
    String now = "DateTimeNow('" + column.zone() + "')";
    String years = "DateTimeDiff(%s, %s, 'years')".formatted(now, date);
    draft.define(
        AnalysisColumn.Kind.INTEGER,
        List.of(
            "DateTimeDiff(DateTimeNow(), DateTimeToUTC(%s, '%s'), 'days')"
                .formatted(date, column.zone()),
            "%1$s\n+ IIF(DateTimeAdd(%2$s, %1$s + 1, 'years') <= %3$s, 1, 0)"
                .formatted(years, date, now)));
  }

  private static void parts(AnalysisDraft draft) {
    String date = "ToDateTime(" + draft.inputs.one().value(AnalysisColumn.Kind.DATE) + ")";
    List<String> names = List.of("Year", "Month", "Day of month", "Hour", "Minute", "Second");
    List<String> functions = List.of("Year", "Month", "Day", "Hour", "Minutes", "Seconds");
    List<String> formulas = new ArrayList<>();
    for (int part = 0; part < names.size(); part++) {
      if (draft.properties.flag(names.get(part), part <= names.indexOf("Day of month"))) {
        formulas.add("DateTime" + functions.get(part) + "(" + date + ")");
      }
    }
    if (draft.properties.flag("Day of week", false)) {
      String first = draft.properties.text("First day of week");
      if (!WEEKDAYS.contains(first)) {
        throw AnalysisProperties.unsupported("First day of week", first);
      }
      formulas.add(
          "Mod(DateTimeWeekday(%s) + %s, 7) + 1".formatted(date, 6 - WEEKDAYS.indexOf(first)));
    }
    draft.properties.choice("Week number", "false");
    draft.properties.ignore("First day of week", "Minimal days in first week");
    draft.define(AnalysisColumn.Kind.INTEGER, formulas);
  }

  private static void format(AnalysisDraft draft) {
    String mask = draft.properties.find("Date format").orElse("yyyy-MM-dd HH:mm:ss");
    String codes =
        mask.replace("yyyy", "%Y")
            .replace("mm", "%M")
            .replace("MM", "%m")
            .replace("dd", "%d")
            .replace("HH", "%H")
            .replace("ss", "%S");
    if (!mask.matches("(?:(?:yyyy(?!y)|([MdHms])\\1(?!\\1))[-./:, ]*)+")
        || mask.matches(".*(mmMM|MMmm).*")) {
      throw AnalysisProperties.unsupported("Date format", mask);
    }
    String date = draft.inputs.one().value(AnalysisColumn.Kind.DATE);
    draft.define(
        AnalysisColumn.Kind.TEXT,
        List.of("DateTimeFormat(ToDateTime(%s), '%s')".formatted(date, codes)));
  }
}
