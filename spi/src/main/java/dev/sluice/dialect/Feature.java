package dev.sluice.dialect;

/** Something that not every database has. */
public enum Feature {
  /** A query may end in {@code LIMIT ?}. */
  LIMIT,
  /** The server sends all rows unasked, so a small fetch costs no round trip. */
  STREAMED_RESULTS,
  /** Creating a table is part of a transaction, instead of committing it. */
  TRANSACTIONAL_DDL,
  /** Closing a connection undoes its transaction. Some drivers commit it. */
  ROLLBACK_ON_CLOSE,
  /** With these words, an identity that is GENERATED ALWAYS takes the ids that are loaded. */
  OVERRIDING_SYSTEM_VALUE,
  /** An UPDATE can join another table with FROM, and is used in place of MERGE. */
  UPDATE_FROM,
  /** Its driver keeps no rows and no login once a connection is closed, so runs can share it. */
  SHARED_DRIVER
}
