/** Alteryx's database files: a header, the fields as XML, packed records, and an index of them. */
@NullMarked
package dev.sluice.connectors.file.yxdb;

import org.jspecify.annotations.NullMarked;
