/** The step that compares two versions of a table. */
@NullMarked
package dev.sluice.components.diff;

import org.jspecify.annotations.NullMarked;
