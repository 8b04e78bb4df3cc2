/** The front end: Calcite parses, validates and decorrelates a query, in Sluice's types. */
@NullMarked
package dev.sluice.query.front;

import org.jspecify.annotations.NullMarked;
