package dev.sluice.connectors.file.yxdb;

import com.ning.compress.lzf.ChunkDecoder;
import com.ning.compress.lzf.LZFException;
import com.ning.compress.lzf.impl.VanillaChunkDecoder;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** The bytes of a section's records, which run on from one LZF block into the next. */
final class YxdbBlocks implements Closeable {
  private static final int MOST_BLOCK_BYTES = 1 << 18;

  /** The library's other decoder does not check its bounds. */
  private final ChunkDecoder decoder = new VanillaChunkDecoder();

  private final InputStream file;
  private ByteBuffer block = ByteBuffer.allocate(0);

  YxdbBlocks(InputStream file) {
    this.file = file;
  }

  /** Fills an array from a position to its end. */
  void fill(byte[] target, int from) throws IOException {
    int position = from;
    while (position < target.length) {
      if (!block.hasRemaining()) {
        block = nextBlock();
      }
      int count = Math.min(block.remaining(), target.length - position);
      block.get(target, position, count);
      position += count;
    }
  }

  boolean isAtEndOfBlock() {
    return !block.hasRemaining();
  }

  /** The top bit of a block's length says that it is stored as it is. */
  private ByteBuffer nextBlock() throws IOException {
    int head = YxdbDamage.take(file, Integer.BYTES).getInt();
    int length = head & Integer.MAX_VALUE;
    YxdbDamage.unless(length > 0 && length <= MOST_BLOCK_BYTES, "a block has a wrong length");
    ByteBuffer stored = YxdbDamage.take(file, length);
    if (head < 0) {
      return stored;
    }
    byte[] packed = new byte[length];
    stored.get(packed);
    byte[] unpacked = new byte[unpackedLength(packed)];
    try {
      decoder.decodeChunk(packed, 0, length, unpacked, 0, unpacked.length);
    } catch (LZFException | IndexOutOfBoundsException e) {
      throw new YxdbDamage("a block cannot be unpacked");
    }
    return ByteBuffer.wrap(unpacked);
  }

  /** Adds up a block's runs and references. The decoder needs the sum, and the file lacks it. */
  private static int unpackedLength(byte[] packed) throws YxdbDamage {
    int length = 0;
    int position = 0;
    while (position < packed.length) {
      int control = Byte.toUnsignedInt(packed[position++]);
      int repeated = control >> 5;
      if (repeated == 0) {
        length += control + 1;
      } else if (repeated == 7 && position < packed.length) {
        length += repeated + 2 + Byte.toUnsignedInt(packed[position++]);
      } else {
        length += repeated + 2;
      }
      position += repeated == 0 ? control + 1 : 1;
    }
    YxdbDamage.unless(length <= MOST_BLOCK_BYTES, "a block cannot be unpacked");
    return length;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
