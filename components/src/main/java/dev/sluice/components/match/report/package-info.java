/** What {@code fuzzy-match} has learnt and found, as a page or as JSON. */
@NullMarked
package dev.sluice.components.match.report;

import org.jspecify.annotations.NullMarked;
