package dev.sluice.connectors.file.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.batch.ByteSink;
import dev.sluice.batch.Words;

/**
 * Records as a flat list of what is in them, so that they can be kept until their columns are
 * known. Each event is two ints and then its text, if it has any: a node's number, and a length or
 * a kind.
 */
final class XmlEvents {
  /** A record starts. In place of a node stands its line. */
  static final int RECORD = -1;

  static final int OPEN = -2;
  static final int CLOSE = -3;

  private final byte[] data;
  private final int size;
  private int start;
  private int end;
  private long head;

  /** Reads those in an array that has {@link Words#SLACK} after them. */
  XmlEvents(byte[] data, int size, int from) {
    this.data = data;
    this.size = size;
    this.end = from;
  }

  static void add(int node, int kind, ByteSink out) {
    Words.write(
        out.reserve(Long.BYTES),
        out.size(),
        ((long) node << Integer.SIZE) | Integer.toUnsignedLong(kind));
    out.setSize(out.size() + Long.BYTES);
  }

  boolean next() {
    if (end >= size) {
      return false;
    }
    head = Words.read(data, end);
    start = end + Long.BYTES;
    end = start + Math.max(0, kind());
    return true;
  }

  int node() {
    return (int) (head >> Integer.SIZE);
  }

  /** One of the constants, or else the length of a text. */
  int kind() {
    return (int) head;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  String text() {
    return new String(data, start, end - start, UTF_8);
  }

  /** Gives the current event another node, or a record another line. */
  void setNode(int node) {
    Words.write(
        data, start - Long.BYTES, ((long) node << Integer.SIZE) | Integer.toUnsignedLong(kind()));
  }
}
