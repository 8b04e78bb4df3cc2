package dev.sluice.importers.alteryx.tool;

import dev.sluice.failure.Wording;
import dev.sluice.formula.syntax.FormulaPrinter;
import dev.sluice.importers.SourceElement;
import dev.sluice.importers.Untranslatable;
import dev.sluice.importers.alteryx.expression.Coercions;
import dev.sluice.importers.alteryx.expression.ExpressionReader;
import dev.sluice.importers.alteryx.expression.FormulaTerm;
import dev.sluice.importers.alteryx.field.AlteryxField;
import dev.sluice.importers.alteryx.field.AlteryxType;
import dev.sluice.importers.alteryx.field.AnchorFields;
import dev.sluice.importers.alteryx.field.FieldChoice;
import dev.sluice.importers.alteryx.field.TermKind;
import dev.sluice.importers.alteryx.workflow.ToolSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Transpose, Cross Tab and Make Columns. */
final class ReshapeTools {
  private static final int MOST_COLUMNS = 10_000;

  private ReshapeTools() {}

  static void transpose(ToolChain chain) {
    List<String> keys = chain.names("KeyFields");
    List<SourceElement> entries = chain.settings().all("DataFields/Field");
    List<String> listed = chain.settings().names("DataFields");
    AnchorFields input = chain.fields();
    for (String key : keys) {
      input = input.assuming(key);
    }
    FieldChoice data =
        FieldChoice.of(entries, input)
            .only(field -> !keys.contains(field.name()) || listed.contains(field.name()));
    if (data.selectors().isEmpty()) {
      throw new Untranslatable("no data field is chosen");
    }
    AlteryxType type =
        data.stream().map(AlteryxField::type).reduce(AlteryxType::widened).orElseThrow();
    // Sluice widens numbers and makes text of any other mix, but spells some kinds otherwise.
    Predicate<TermKind> differs =
        kind ->
            kind == TermKind.BOOLEAN || (type.isText() ? kind == TermKind.DOUBLE : kind.hasDate());
    chain.convert(
        data.chosen().stream()
            .filter(
                field ->
                    !keys.contains(field.name())
                        && differs.test(field.kind())
                        && !type.kind().fitsAll())
            .map(field -> new AlteryxField(field.name(), type))
            .toList());
    AnchorFields kept = AnchorFields.of(keys.stream().map(input::get).toList());
    AlteryxField name = new AlteryxField(kept.freeName("Name"), AlteryxType.TEXT);
    AlteryxField value = new AlteryxField(kept.freeName("Value"), type);
    List<String> order = chain.current().order().stream().takeWhile(keys::contains).toList();
    chain
        .add(
            "unpivot",
            StepOptions.of("keys", keys)
                .and("columns", data.selectors())
                .and("name-column", name.name())
                .and("value-column", value.name()),
            kept.with(name).with(value))
        .orderedBy(order);
  }

  /** Each method is a pivot of its own. Their rows are the same groups in the same order. */
  static void crossTab(ToolChain chain) {
    ToolSettings settings = chain.settings();
    List<String> groups = chain.names("GroupFields");
    List<String> methods =
        settings.all("Methods/Method").stream().map(method -> method.get("method")).toList();
    if (methods.isEmpty() || (methods.size() > 1 && groups.isEmpty())) {
      throw new Untranslatable("it needs one method, or several and a field to group by");
    }
    ToolAnchor input = chain.current();
    List<String> saved =
        AlteryxField.names(chain.tool().savedFields()).stream().skip(groups.size()).toList();
    ToolAnchor result = null;
    for (String method : methods) {
      String prefix = method + "_";
      boolean isPrefixed =
          methods.size() > 1
              || (saved.isEmpty()
                  ? method.matches("Count.*|Avg")
                  : saved.stream().allMatch(name -> name.startsWith(prefix)));
      List<String> own =
          saved.stream().filter(name -> !isPrefixed || name.startsWith(prefix)).toList();
      ToolAnchor next = pivot(chain.from(input), method, isPrefixed ? prefix : "", own);
      if (result != null) {
        List<AlteryxField> both =
            Stream.concat(
                    result.fields().known().stream(),
                    next.fields().without(groups).known().stream())
                .toList();
        chain.add(
            List.of(result, next),
            "join",
            StepOptions.of("keys", groups).and("nulls", "match").and("keep-order", true),
            result.fields().merged(next.fields(), both));
      }
      result = chain.orderedBy(groups).current();
    }
  }

  private static ToolAnchor pivot(
      ToolChain chain, String method, String prefix, List<String> names) {
    ToolSettings settings = chain.settings();
    List<String> groups = chain.names("GroupFields");
    AlteryxField header = chain.fields().get(settings.element().at("HeaderField").get("field"));
    AlteryxField data = chain.fields().get(settings.element().at("DataField").get("field"));
    String x = FormulaPrinter.column(data.name());
    AlteryxType type =
        switch (method) {
          case "First", "Last" -> data.type();
          case "Concat" -> AlteryxType.of("V_WString", settings.text("Methods/FieldSize"));
          case "Sum", "Avg" ->
              method.equals("Sum") && data.kind() == TermKind.INTEGER
                  ? AlteryxType.INT64
                  : AlteryxType.DOUBLE;
          default -> AlteryxType.DOUBLE;
        };
    // A count would be 0 where a sum, like Alteryx, has null.
    String aggregate =
        switch (method) {
          case "Sum", "Avg" ->
              method + "(" + Coercions.stored(FormulaTerm.of(data), type).text() + ")";
          case "First", "Last" -> method + "(" + x + ")";
          case "Count" -> "Sum(ToNumber(1))";
          case "CountNonNull" -> "Sum(ToNumber(NOT IsNull(" + x + ")))";
          case "Concat" -> SummaryTools.concat(data, settings.text("Methods/Separator"));
          default ->
              throw new Untranslatable(
                  "the method " + Wording.quote(method) + " has no translation");
        };
    List<AlteryxField> cells = names.stream().map(name -> new AlteryxField(name, type)).toList();
    AnchorFields result =
        new AnchorFields(
            Stream.concat(groups.stream().map(chain.fields()::get), cells.stream()).toList(),
            type,
            !cells.isEmpty());
    AlteryxField label = new AlteryxField(chain.fields().freeName("Header"), AlteryxType.TEXT);
    FormulaTerm text = Coercions.converted(header, AlteryxType.TEXT);
    String name = "IIF(IsNull(x), '_Null_', REGEX_Replace(x, '[^[:alnum:]]|\\A\\z', '_'))";
    String start = FormulaPrinter.text(prefix);
    if (settings.all("Methods/Method").size() == 1
        && !method.startsWith("Count")
        && names.stream().noneMatch(one -> one.startsWith(prefix + prefix))) {
      // Saved names such as Sum_Sales may have come from the headers as they are.
      start = "IIF(StartsWith(x, " + start + ", 0), '', " + start + ")";
    }
    chain.compute(
        label,
        ExpressionReader.read(prefix.isEmpty() ? name : start + " + " + name, unused -> text));
    chain.add(
        "pivot",
        StepOptions.of("group-by", groups)
            .and("header", label.name())
            .and("value", aggregate)
            .and("dictionary", true)
            .and("max-columns", MOST_COLUMNS),
        result);
    if (method.equals("Concat")) {
      chain.add(
          "multi-formula",
          StepOptions.of("columns", new FieldChoice(result, cells, true).selectors())
              .and("expression", "Left('' + [_CurrentField_], " + type.size() + ")"),
          result);
    }
    return chain.current();
  }

  static void makeColumns(ToolChain chain) {
    ToolSettings settings = chain.settings();
    int count = settings.number("NumColumns");
    String direction =
        settings.element().children().stream()
            .map(setting -> settings.text(setting.name()))
            .filter(text -> text.matches("Horizontal|Vertical"))
            .findFirst()
            .orElseThrow(() -> new Untranslatable("its direction is missing"));
    List<String> groups = chain.names("GroupFields");
    List<AlteryxField> fields = chain.fields().requireListed().without(groups).known();
    if (count < 1 || (long) count * fields.size() > MOST_COLUMNS) {
      throw settings.unsupported("NumColumns");
    }
    List<AlteryxField> result = new ArrayList<>(groups.stream().map(chain.fields()::get).toList());
    String place = chain.id() + " place";
    String total = chain.id() + " rows";
    String row = chain.id() + " row";
    boolean isAcross = direction.equals("Horizontal");
    String run =
        "([" + place + "] - 1), " + (isAcross ? count : "Ceil([" + total + "] / " + count + ")");
    String quotient = "Floor(" + run.replace(",", " /") + ")";
    String remainder = "Mod(" + run + ")";
    Map<String, String> cells = new LinkedHashMap<>();
    for (int column = 0; column < count; column++) {
      for (AlteryxField field : fields) {
        result.add(field.renamed("Column_" + (column + 1) + "_" + field.name()));
        cells.put(
            result.get(result.size() - 1).name(),
            "First(IIF(%s = %s, %s, Null()))"
                .formatted(
                    isAcross ? remainder : quotient, column, FormulaPrinter.column(field.name())));
      }
    }
    AnchorFields made = AnchorFields.of(result);
    chain
        .add(
            "window",
            StepOptions.of("group-by", groups)
                .and("values", StepOptions.of(place, "RowNumber()").and(total, "Count()").map()),
            made)
        .add("formula", Map.of(row, isAcross ? quotient : remainder), made)
        .add(
            "summarize",
            StepOptions.of("group-by", Stream.concat(groups.stream(), Stream.of(row)).toList())
                .and("values", cells),
            made)
        .drop(List.of(row));
  }
}
