/** A Flink cluster within this process, which has no network. */
@NullMarked
package dev.sluice.flink.local;

import org.jspecify.annotations.NullMarked;
