package dev.sluice.components.order;

import dev.sluice.components.formula.Project;
import dev.sluice.formula.bound.Computed;
import dev.sluice.formula.bound.Expression;
import dev.sluice.option.ColumnName;
import dev.sluice.option.SortKey;
import dev.sluice.step.BindContext;
import dev.sluice.step.Flow;
import dev.sluice.step.Wiring;
import dev.sluice.type.Type;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** A sort in which text is replaced by a hidden key whose code points are in dictionary order. */
public final class DictionaryOrder {
  private static final Pattern MARKS = Pattern.compile("\\p{M}+");
  private static final Pattern SIGN = Pattern.compile("[^\\p{L}0-9]");
  private static final Pattern NUMBER = Pattern.compile("0*(\\d+)");

  private DictionaryOrder() {}

  static Flow sorted(Wiring wiring, List<SortKey> by) {
    Flow keyed = Project.add(wiring, wiring.input(), context -> withKeys(context, by)).out();
    List<SortKey> hidden =
        IntStream.range(0, by.size())
            .mapToObj(index -> new SortKey(keyName(index), by.get(index).descending()))
            .toList();
    return Project.withoutHidden(wiring, new Sort(hidden).sorted(wiring, keyed));
  }

  private static ColumnName keyName(int index) {
    return Project.hidden("key " + index);
  }

  private static List<Project.Output> withKeys(BindContext context, List<SortKey> by) {
    List<Project.Output> outputs = new ArrayList<>(Project.copies(context.input()));
    for (int index = 0; index < by.size(); index++) {
      int[] columns = by.get(index).columns().select(context.input());
      if (columns.length != 1) {
        throw context.mistake("by", "with dictionary, each key must name one column");
      }
      Expression value = outputs.get(columns[0]).value();
      outputs.add(
          new Project.Output(keyName(index).name(), value.type().isText() ? keyOf(value) : value));
    }
    return outputs;
  }

  private static Expression keyOf(Expression text) {
    return Computed.of(Type.TEXT, text)
        .by(call -> call.toStrings(row -> key(call.text(0).text(row))));
  }

  /** Signs come before digits, and those before letters. In a tie, a small letter comes first. */
  public static String key(String text) {
    String apart = Normalizer.normalize(text, Normalizer.Form.NFD);
    String plain = MARKS.matcher(apart).replaceAll("").toLowerCase(Locale.ROOT);
    String counted =
        NUMBER
            .matcher(SIGN.matcher(plain).replaceAll("!$0"))
            .replaceAll(
                number ->
                    "0"
                        + StringUtils.leftPad(Integer.toString(number.group(1).length()), 9, '0')
                        + number.group(1));
    return counted + " " + StringUtils.swapCase(apart);
  }
}
