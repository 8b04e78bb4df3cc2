/** Alteryx's types, and what is known of an anchor's fields. */
@NullMarked
package dev.sluice.importers.alteryx.field;

import org.jspecify.annotations.NullMarked;
