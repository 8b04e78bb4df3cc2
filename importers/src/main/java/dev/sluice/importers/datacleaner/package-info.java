/**
 * DataCleaner's analysis jobs. There, every row passes every filter and transformer, and each adds
 * columns to it. So they become one chain of steps, from which analyzers and writers branch off.
 */
@NullMarked
package dev.sluice.importers.datacleaner;

import org.jspecify.annotations.NullMarked;
