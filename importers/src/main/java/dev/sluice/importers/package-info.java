/** Other tools' jobs as job documents. Each tool has an {@code Importer} in a package below. */
@NullMarked
package dev.sluice.importers;

import org.jspecify.annotations.NullMarked;
