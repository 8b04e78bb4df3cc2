/** The server of {@code sluice serve}, and the client through which a command reaches it. */
@NullMarked
package dev.sluice.server;

import org.jspecify.annotations.NullMarked;
