package dev.sluice.importers.alteryx.tool;

import dev.sluice.importers.alteryx.field.AlteryxField;
import dev.sluice.importers.alteryx.field.AlteryxType;
import dev.sluice.importers.alteryx.field.AnchorFields;
import java.util.ArrayList;
import dev.sluice.importers.alteryx.expression.Coercions;
import dev.sluice.importers.alteryx.expression.ExpressionReader;
import dev.sluice.importers.alteryx.field.FieldChoice;
import dev.sluice.formula.syntax.FormulaPrinter;
import dev.sluice.importers.alteryx.expression.FormulaTerm;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.function.Predicate;
import dev.sluice.importers.SourceElement;
import java.util.stream.Stream;
import dev.sluice.importers.alteryx.workflow.ToolSettings;
import dev.sluice.importers.Untranslatable;
import dev.sluice.importers.alteryx.field.ValueKind;
import dev.sluice.failure.Wording;
/** The tools that work out fields from expressions. */
final class FormulaTools {
  private static final String CURRENT = "_CurrentField_";
  private static final Pattern OTHER_ROW = Pattern.compile("(?is)Row([-+]\\d{1,4}):(.*)");

  private FormulaTools() {}

  /** A field that exists keeps its type, whatever the tool has saved. */
  static void formula(ToolChain chain) {
    AnchorFields fields = chain.fields();
    List<FieldValue> values = new ArrayList<>();
    for (SourceElement entry : chain.settings().all("FormulaFields/FormulaField")) {
      if (entry.get("enabled").equalsIgnoreCase("false")) {
        continue;
      }
      AlteryxField target = fields.find(entry.get("field")).filter(old -> old.kind() != ValueKind.UNKNOWN).orElseGet(() -> declared(entry.get("field"), AlteryxType.of(entry)));
      AnchorFields before = fields;
      values.add(FieldValue.of(target, ExpressionReader.read(entry.get("expression"), name -> isUnset(name, target, before) ? FormulaTerm.NULL : FormulaTerm.of(before.get(name)))));
      fields = fields.with(target);
    }
    chain.compute(values);
  }

  private static boolean isUnset(String name, AlteryxField target, AnchorFields input) {
    return name.equalsIgnoreCase(target.name()) && input.isListed() && !input.has(name);
  }

  private static AlteryxField declared(String name, AlteryxType type) {
    if (name.isBlank() || type.kind() == ValueKind.UNKNOWN) {
      throw new Untranslatable("Sluice has no field " + Wording.quote(name) + " of the type " + Wording.quote(type.name()));
    }
    return new AlteryxField(name, type);
  }

  /** The field that Multi-Row Formula and Generate Rows update or create. */
  private static AlteryxField target(ToolSettings settings, AnchorFields input) {
    return settings.isOn("UpdateField")
        ? input.get(settings.text("UpdateField_Name"))
        : declared(input.freeName(settings.required("CreateField_Name")), AlteryxType.of(settings.text("CreateField_Type"), settings.text("CreateField_Size")));
  }

  static void multiRow(ToolChain chain) {
    ToolSettings settings = chain.settings();
    AnchorFields input = chain.fields();
    AlteryxField target = target(settings, input);
    AnchorFields result = input.with(target);
    String outside =
        switch (settings.text("OtherRows").toLowerCase(Locale.ROOT)) {
          case "null" -> "null";
          case "empty" -> "empty";
          case "nearest", "closest" -> "nearest";
          default -> throw settings.unsupported("OtherRows");
        };
    FormulaTerm value =
        ExpressionReader.read(settings.text("Expression"), name -> {
              Matcher other = OTHER_ROW.matcher(name);
              int offset = other.matches() ? Integer.parseInt(other.group(1)) : 0;
              AlteryxField field = result.get(other.matches() ? other.group(2) : name);
              if (offset >= 0 && field.equals(target) && !settings.isOn("UpdateField")) {
                return FormulaTerm.NULL;
              }
              return FormulaTerm.of(offset == 0 ? field : field.renamed("Row" + other.group(1) + ":" + field.name()));
            });
    List<String> groups = chain.names("GroupByFields");
    StepOptions options =
        StepOptions.of("group-by", groups)
            .and("outside", outside)
            .and("formulas", Map.of(target.name(), Coercions.stored(value, target.type()).text()))
            .and("types", target.kind() == ValueKind.UNKNOWN ? Map.of() : Map.of(target.name(), target.type().inSluice()));
    List<String> order = chain.sortBy(groups).current().order();
    chain.add("multi-row", options, result).lenient().orderedBy(order.stream().takeWhile(name -> !name.equals(target.name())).toList());
  }

  static void generateRows(ToolChain chain) {
    ToolSettings settings = chain.settings();
    boolean isSource = chain.inputs().isEmpty();
    AnchorFields input = isSource ? AnchorFields.of(List.of()) : chain.fields();
    AlteryxField target = target(settings, input);
    AnchorFields result = input.with(target);
    if (!settings.text("RecordCount").matches("0?")) {
      throw settings.unsupported("RecordCount");
    }
    StepOptions options =
        StepOptions.of("column", target.name())
            .and("start", Coercions.stored(ExpressionReader.read(settings.text("Expression_Init"), input), target.type()).text())
            .and("while", Coercions.condition(ExpressionReader.read(settings.text("Expression_Cond"), result)).text())
            .and("next", Coercions.stored(ExpressionReader.read(settings.text("Expression_Loop"), result), target.type()).text())
            .and("type", target.kind() == ValueKind.UNKNOWN ? "" : target.type().inSluice());
    if (isSource) {
      chain.add(List.of(), "generate", options, result).amend(step -> step.with("from", List.of()));
    } else {
      chain.add("generate", options, result);
    }
  }

  static void multiField(ToolChain chain) {
    ToolSettings settings = chain.settings();
    FieldChoice choice = FieldChoice.of(settings.all("Fields/Field"), chain.fields()).only(ofType(settings));
    boolean copies = settings.isOn("CopyOutput");
    String addOn = copies ? settings.required("NewFieldAddOn") : "";
    boolean isSuffix = settings.text("NewFieldAddOnPos").equals("Suffix");
    Function<AlteryxField, AlteryxField> target = field -> new AlteryxField(
                copies ? choice.all().freeName(isSuffix ? field.name() + addOn : addOn + field.name()) : field.name(),
                settings.isOn("ChangeFieldType") ? declared(CURRENT, AlteryxType.of(settings.element().at("OutputFieldType"))).type() : field.type());
    List<FieldValue> values = choice.chosen().stream().map(field -> FieldValue.of(target.apply(field), each(chain, field, FormulaTerm.of(field.name())))).toList();
    FormulaTerm anyName = FormulaTerm.of(new AlteryxField("_CurrentFieldName_", AlteryxType.TEXT));
    List<FieldValue> general = choice.stream().map(field -> FieldValue.of(target.apply(field), each(chain, field.renamed(CURRENT), anyName))).toList();
    List<String> texts = general.stream().map(one -> one.value().text()).distinct().toList();
    boolean readsChanged = !copies && choice.chosen().stream().anyMatch(field -> texts.stream().anyMatch(text -> text.contains(FormulaPrinter.column(field.name()))));
    boolean needsOneStep = readsChanged || (choice.takesOthers() && !choice.all().isListed());
    if (texts.size() == 1 && !choice.selectors().isEmpty() && (needsOneStep || choice.takesOthers() || general.stream().noneMatch(FieldValue::needsType))) {
      AnchorFields result = choice.all();
      for (FieldValue value : values) {
        result = result.with(value.field());
      }
      AlteryxType others = choice.others().map(field -> target.apply(field).type()).orElse(result.others());
      chain.add("multi-formula",
          StepOptions.of("columns", choice.selectors()).and("expression", texts.get(0)).and(isSuffix ? "suffix" : "prefix", addOn),
          new AnchorFields(result.known(), others, result.isListed()));
    } else if (readsChanged) {
      throughCopies(chain, values);
    } else if (needsOneStep) {
      choice.all().requireListed();
    } else {
      chain.compute(values);
    }
  }

  /** Sets fields whose formulas must all see the values that the input has. */
  private static void throughCopies(ToolChain chain, List<FieldValue> values) {
    List<FieldValue> copies = values.stream().map(one -> new FieldValue(one.field().renamed(chain.fields().freeName("new " + one.field().name())), one.value())).toList();
    Stream<FieldValue> back = IntStream.range(0, values.size()).mapToObj(index -> new FieldValue(values.get(index).field(), FormulaTerm.of(copies.get(index).field())));
    chain.fields().requireListed();
    chain.compute(Stream.concat(copies.stream(), back).toList()).drop(copies.stream().map(copy -> copy.field().name()).toList());
  }

  private static Predicate<AlteryxField> ofType(ToolSettings settings) {
    Predicate<ValueKind> test =
        switch (settings.text("FieldType")) {
          case "Text" -> kind -> kind == ValueKind.TEXT;
          case "Numeric" -> ValueKind::isNumber;
          case "DateTime", "Date" -> ValueKind::isTemporal;
          case "All", "AllTypes" -> kind -> true;
          default -> throw settings.unsupported("FieldType");
        };
    return field -> {
      if (field.kind() == ValueKind.UNKNOWN && !test.test(ValueKind.UNKNOWN)) {
        throw new Untranslatable("it picks fields by types that the workflow has not saved");
      }
      return test.test(field.kind());
    };
  }

  private static FormulaTerm each(ToolChain chain, AlteryxField field, FormulaTerm fieldName) {
    return ExpressionReader.read(chain.settings().text("Expression"), name ->
            switch (name.toLowerCase(Locale.ROOT)) {
              case "_currentfield_" -> FormulaTerm.of(field);
              case "_currentfieldname_" -> fieldName;
              case "_currentfieldtype_" -> FormulaTerm.of(field.type().name());
              default -> FormulaTerm.of(chain.fields().get(name));
            });
  }
}
