/** Window functions: a value for each row, from the other rows of its partition. */
@NullMarked
package dev.sluice.components.window;

import org.jspecify.annotations.NullMarked;
