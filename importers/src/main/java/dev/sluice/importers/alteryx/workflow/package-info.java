/** A workflow's tools and connections, as its file has them. */
@NullMarked
package dev.sluice.importers.alteryx.workflow;

import org.jspecify.annotations.NullMarked;
