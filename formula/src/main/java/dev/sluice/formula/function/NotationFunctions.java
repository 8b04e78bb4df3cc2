package dev.sluice.formula.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.Expression;
import dev.sluice.type.Type;
import java.net.URLEncoder;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.translate.EntityArrays;
import org.apache.commons.text.translate.LookupTranslator;

/** Functions for text in another notation. In a file name, both kinds of slash divide folders. */
final class NotationFunctions {
  static final List<FormulaFunction> ALL =
      List.of(
          new FormulaFunction(
              "JsonValue(text, path)",
              "What a JSON text has at a path, as text, or null if it has nothing there. An object"
                  + " or array stays JSON. Text that is not JSON is an error.",
              "JsonValue('{\"lines\": [{\"sku\": \"A1\"}]}', '$.lines[0].sku')",
              "'A1'",
              call -> JsonPath.bind(call, JsonPath.Wanted.ANYTHING)),
          new FormulaFunction(
              "JsonLeaves(text)",
              "For `explode`, an array with the `name` and `value` of each text, number, truth"
                  + " value (1 or 0) and null in a JSON text.",
              "JsonLeaves('{\"a\": [7]}')",
              "'[{\"name\":\"a.0\",\"value\":\"7\"}]'",
              Flattening::jsonLeaves),
          new FormulaFunction(
              "XmlElements(text, [name])",
              "For `explode`, an array with an object for each element of that name, or for the"
                  + " root. Its keys are the element `e`, its attributes, each child `c`,"
                  + " `c_attribute`, `e_OuterXML` and `c_OuterXML`. A repeat gets `2`.",
              "JsonValue(XmlElements('<a><b>7</b></a>'), '$[0].b')",
              "'7'",
              Flattening::xmlElements),
          onText(
              "UrlEncode",
              "The text as a part of a URL, with `%` codes for its UTF-8 bytes.",
              "'a b&é'",
              "'a%20b%26%C3%A9'",
              text -> URLEncoder.encode(text, UTF_8).replace("+", "%20")),
          onText(
              "EscapeXMLMetacharacters",
              "The text with XML's entities for `&`, `<`, `>` and both quotes.",
              "'a<b'",
              "'a&lt;b'",
              new LookupTranslator(EntityArrays.BASIC_ESCAPE)
                      .with(new LookupTranslator(EntityArrays.APOS_ESCAPE))
                  ::translate),
          onText(
              "FileGetDir",
              "The folder of a path, without the slash at its end.",
              "'/data/in/a.csv'",
              "'/data/in'",
              path -> path.substring(0, Math.max(0, FilenameUtils.indexOfLastSeparator(path)))),
          onText(
              "FileGetFileName",
              "The file's name, without its folder and extension.",
              "'C:\\in\\a.b.csv'",
              "'a.b'",
              path -> StringUtils.substringBeforeLast(name(path), ".")),
          onText(
              "FileGetExt",
              "The file's extension with its point, or empty text.",
              "'in/a.b.csv'",
              "'.csv'",
              path -> name(path).replaceFirst("(?s)^.*(?=\\.)|^[^.]*$", "")),
          new FormulaFunction(
              "FileAddPaths(first, second)",
              "The two with one slash between them: a backslash, if the first has any.",
              "FileAddPaths('data/', '/a.csv')",
              "'data/a.csv'",
              NotationFunctions::joinPaths));

  private static final String SLASHES = "/\\";

  private NotationFunctions() {}

  private static FormulaFunction onText(
      String name, String summary, String argument, String result, UnaryOperator<String> work) {
    return new FormulaFunction(
        name + "(text)",
        summary,
        name + "(" + argument + ")",
        result,
        call -> TextFunctions.mapStrings(call, work));
  }

  private static String name(String path) {
    return path.substring(FilenameUtils.indexOfLastSeparator(path) + 1);
  }

  private static Expression joinPaths(Arguments arguments) {
    return Computed.of(Type.TEXT, arguments.texts(2))
        .by(call -> call.toStrings(row -> join(call.text(0).text(row), call.text(1).text(row))));
  }

  private static String join(String first, String second) {
    if (first.isEmpty()) {
      return second;
    }
    return StringUtils.stripEnd(first, SLASHES)
        + (first.contains("\\") || first.matches("[A-Za-z]:") ? "\\" : "/")
        + StringUtils.stripStart(second, SLASHES);
  }
}
