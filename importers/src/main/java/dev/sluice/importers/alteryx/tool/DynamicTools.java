package dev.sluice.importers.alteryx.tool;

import dev.sluice.failure.Wording;
import dev.sluice.formula.syntax.FormulaPrinter;
import dev.sluice.importers.Untranslatable;
import dev.sluice.importers.alteryx.expression.Coercions;
import dev.sluice.importers.alteryx.expression.ConstantFormula;
import dev.sluice.importers.alteryx.expression.ExpressionReader;
import dev.sluice.importers.alteryx.expression.FormulaTerm;
import dev.sluice.importers.alteryx.field.AlteryxField;
import dev.sluice.importers.alteryx.field.AnchorFields;
import dev.sluice.importers.alteryx.field.TermKind;
import dev.sluice.importers.alteryx.workflow.ToolSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Dynamic Select and Dynamic Replace. */
final class DynamicTools {
  private DynamicTools() {}

  static void select(ToolChain chain) {
    ToolSettings settings = chain.settings();
    AnchorFields input = chain.fields().requireListed();
    Predicate<AlteryxField> test =
        switch (settings.text("Mode")) {
          case "FieldTypes" ->
              field -> hasType(field, List.of(settings.required("FieldTypes").split("\\s*,\\s*")));
          case "Formula" ->
              field ->
                  ConstantFormula.evaluate(
                          Coercions.condition(
                              ExpressionReader.read(
                                  settings.text("Expression"),
                                  name -> property(name, field, input))))
                      .equals("true");
          default -> throw settings.unsupported("Mode");
        };
    List<String> kept = AlteryxField.names(input.known().stream().filter(test).toList());
    if (kept.isEmpty()) {
      throw new Untranslatable("it selects no field");
    }
    chain.keep(kept);
  }

  /** Which of the types of text or of numbers a field has is not known for certain. */
  private static boolean hasType(AlteryxField field, List<String> types) {
    List<String> family =
        field.type().isText()
            ? List.of("String", "WString", "V_String", "V_WString")
            : List.of(field.type().name());
    if (field.kind() == TermKind.UNKNOWN
        || (!types.containsAll(family) && !Collections.disjoint(types, family))) {
      throw new Untranslatable(
          "the exact type of " + Wording.quote(field.name()) + " is not known");
    }
    return types.containsAll(family);
  }

  private static FormulaTerm property(String name, AlteryxField field, AnchorFields input) {
    Function<String, FormulaTerm> isOneOf =
        types ->
            ExpressionReader.read(String.valueOf(hasType(field, List.of(types.split(" ")))), input);
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "name" -> FormulaTerm.of(field.name());
      case "fieldnumber" -> FormulaTerm.of(input.known().indexOf(field) + 1L);
      case "isstring" -> isOneOf.apply("String WString V_String V_WString");
      case "isnumeric" -> isOneOf.apply("Byte Int16 Int32 Int64 FixedDecimal Float Double");
      case "isinteger" -> isOneOf.apply("Byte Int16 Int32 Int64");
      case "isfloat" -> isOneOf.apply("Float Double");
      case "isdateortime" -> isOneOf.apply("Date Time DateTime");
      default ->
          throw new Untranslatable(
              "the property " + Wording.quote(name) + " of a field is not known");
    };
  }

  /** Each row of the table is a rule for one field, and the first that holds wins. */
  static void replace(ToolChain chain) {
    ToolSettings settings = chain.settings();
    ToolAnchor rules = chain.input("Expressions");
    List<String> names = rules.values(settings.required("FieldNameField"));
    List<String> tests = rules.values(settings.required("ExpressionField"));
    List<String> results = rules.values(settings.required("OutputValueField"));
    boolean areFormulas = settings.required("ValuesAreExpressions").equals("True");
    AnchorFields input = chain.from(chain.input("Input")).fields();
    List<FieldValue> values = new ArrayList<>();
    for (AlteryxField field : names.stream().map(input::get).distinct().toList()) {
      String branches =
          IntStream.range(0, names.size())
              .filter(row -> names.get(row).equalsIgnoreCase(field.name()))
              .mapToObj(
                  row ->
                      "IF "
                          + tests.get(row)
                          + "\nTHEN "
                          + (areFormulas ? results.get(row) : FormulaPrinter.text(results.get(row)))
                          + "\nELSE")
              .collect(Collectors.joining());
      values.add(
          FieldValue.of(
              field,
              ExpressionReader.read(
                  branches + " _CurrentField_ ENDIF",
                  name ->
                      FormulaTerm.of(
                          name.equalsIgnoreCase("_CurrentField_") ? field : input.get(name)))));
    }
    chain.compute(values);
  }
}
