package dev.sluice.importers.alteryx.tool;

import dev.sluice.importers.alteryx.field.AlteryxField;
import dev.sluice.importers.alteryx.field.AlteryxType;
import dev.sluice.importers.alteryx.field.AnchorFields;
import dev.sluice.importers.alteryx.expression.Coercions;
import dev.sluice.importers.alteryx.expression.ExpressionReader;
import dev.sluice.importers.alteryx.field.FieldChoice;
import dev.sluice.formula.syntax.FormulaPrinter;
import dev.sluice.importers.alteryx.expression.FormulaTerm;
import java.util.List;
import dev.sluice.importers.SourceElement;
import java.util.stream.Stream;
import dev.sluice.importers.alteryx.workflow.ToolSettings;
import dev.sluice.importers.Untranslatable;
import dev.sluice.importers.alteryx.field.ValueKind;
import dev.sluice.failure.Wording;
/** Transpose and Cross Tab. */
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
    FieldChoice data = FieldChoice.of(entries, input).only(field -> !keys.contains(field.name()) || listed.contains(field.name()));
    if (data.selectors().isEmpty()) {
      throw new Untranslatable("no data field is chosen");
    }
    AlteryxType type = data.stream().map(AlteryxField::type).reduce(AlteryxType::widened).orElseThrow();
    if (type.isText()) {
      // Sluice makes text of a mix too, but spells these two kinds otherwise.
      chain.convert(data.chosen().stream().filter(field -> !keys.contains(field.name()) && (field.kind() == ValueKind.DOUBLE || field.kind() == ValueKind.BOOLEAN)).map(field -> new AlteryxField(field.name(), type)).toList());
    } else if (type.kind().hasDate()) {
      chain.convert(data.chosen().stream().map(field -> new AlteryxField(field.name(), type)).toList());
    }
    AnchorFields kept = AnchorFields.of(keys.stream().map(input::get).toList());
    AlteryxField name = new AlteryxField(kept.freeName("Name"), AlteryxType.TEXT);
    AlteryxField value = new AlteryxField(kept.freeName("Value"), type);
    List<String> order = chain.current().order().stream().takeWhile(keys::contains).toList();
    chain.add("unpivot", StepOptions.of("keys", keys).and("columns", data.selectors()).and("name-column", name.name()).and("value-column", value.name()), kept.with(name).with(value)).orderedBy(order);
  }

  static void crossTab(ToolChain chain) {
    ToolSettings settings = chain.settings();
    List<String> groups = chain.names("GroupFields");
    AlteryxField header = chain.fields().get(settings.element().at("HeaderField").get("field"));
    AlteryxField data = chain.fields().get(settings.element().at("DataField").get("field"));
    List<String> methods = settings.all("Methods/Method").stream().map(method -> method.get("method")).toList();
    if (methods.size() != 1) {
      throw new Untranslatable("only one method is translated, and it has " + methods);
    }
    String method = methods.get(0);
    String x = FormulaPrinter.column(data.name());
    String aggregate =
        switch (method) {
          case "Sum", "Avg" -> Coercions.number(FormulaTerm.of(data)).into(ValueKind.NUMBER, method).text();
          case "First", "Last" -> method + "(" + x + ")";
          case "Count" -> "Sum(1)";
          case "CountNonNull" -> "Sum(IIF(IsNull(" + x + "), 0, 1))";
          case "Concat" -> SummaryTools.concat(data, settings.text("Methods/Separator"));
          default -> throw new Untranslatable("the method " + Wording.quote(method) + " has no translation");
        };
    AlteryxType type =
        switch (method) {
          case "First", "Last" -> data.type();
          case "Concat" -> settings.text("Methods/FieldSize").isEmpty() ? AlteryxType.TEXT : AlteryxType.text(settings.number("Methods/FieldSize"));
          case "Sum", "Avg" -> AlteryxType.DOUBLE;
          default -> AlteryxType.INT64;
        };
    if (method.equals("Sum") && data.kind() != ValueKind.DOUBLE) {
      aggregate = "Sum(" + Coercions.stored(FormulaTerm.of(data), type).text() + ")";
    }
    List<AlteryxField> kept = groups.stream().map(chain.fields()::get).toList();
    List<AlteryxField> saved = chain.tool().savedFields().stream().skip(groups.size()).map(field -> new AlteryxField(field.name(), type)).toList();
    AnchorFields result = new AnchorFields(Stream.concat(kept.stream(), saved.stream()).toList(), type, !saved.isEmpty());
    AlteryxField label = new AlteryxField(chain.fields().freeName("Header"), AlteryxType.TEXT);
    FormulaTerm text = Coercions.converted(header, AlteryxType.TEXT);
    chain.compute(label, ExpressionReader.read("IIF(IsNull(x), '_Null_', IIF(x = '', '_', REGEX_Replace(x, '[^[:alnum:]]', '_')))", unused -> text));
    chain.add("pivot", StepOptions.of("group-by", groups).and("header", label.name()).and("value", aggregate).and("max-columns", MOST_COLUMNS), result);
    if (method.equals("Concat")) {
      chain.add("multi-formula", StepOptions.of("columns", new FieldChoice(result, saved, true).selectors()).and("expression", "Left('' + [_CurrentField_], " + type.size() + ")"), result);
    }
    chain.orderedBy(groups);
  }
}
