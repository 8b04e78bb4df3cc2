/** The Fellegi-Sunter model of {@code fuzzy-match}, and how it is learnt without labels. */
@NullMarked
package dev.sluice.components.match.model;

import org.jspecify.annotations.NullMarked;
