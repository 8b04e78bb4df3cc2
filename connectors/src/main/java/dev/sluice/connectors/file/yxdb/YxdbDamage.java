package dev.sluice.connectors.file.yxdb;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A file breaks the rules of the format. */
final class YxdbDamage extends IOException {
  private static final long serialVersionUID = 1L;

  YxdbDamage(String what) {
    super("it is damaged or cut short (" + what + "); copy or write it again");
  }

  static void unless(boolean isSound, String what) throws YxdbDamage {
    if (!isSound) {
      throw new YxdbDamage(what);
    }
  }

  /** The next bytes of a file, which must have that many. */
  static ByteBuffer take(InputStream file, int count) throws IOException {
    byte[] bytes = file.readNBytes(count);
    unless(bytes.length == count, "it ends too early");
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
