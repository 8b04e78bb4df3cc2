package dev.sluice.formula.similarity;

import dev.sluice.batch.BytesVector;
import dev.sluice.batch.BytesVectorBuilder;
import dev.sluice.batch.Selection;
import dev.sluice.batch.Words;
import dev.sluice.convert.Ascii;
import dev.sluice.formula.text.Caseless;
import dev.sluice.formula.text.SpaceCollapsing;
import dev.sluice.formula.text.Trimming;

/**
 * Takes from text what should not count in a match: case, accents, and the kind and amount of
 * space.
 */
public final class PlainText {

  private PlainText() {}

  /** The plain form of the given rows. Nulls stay null. */
  public static BytesVector of(BytesVector texts, Selection rows) {
    BytesVectorBuilder plain = new BytesVectorBuilder(rows.limit(), rows.size() * Words.SLACK);
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.slots()[i];
      if (texts.isNull(row)) {
        plain.setNull(row);
      } else if (Ascii.isAll(texts.data(), texts.starts()[row], texts.ends()[row])) {
        plain.setSlice(row, texts.data(), texts.starts()[row], texts.ends()[row]);
      } else {
        plain.set(row, of(texts.text(row)));
      }
    }
    return Trimming.BOTH.apply(
        SpaceCollapsing.apply(Caseless.fold(plain.build(), rows), rows), rows);
  }

  /** One text in small letters and without accents. */
  public static String of(String text) {
    return Folding.of(text).replace("ß", "ss");
  }
}
