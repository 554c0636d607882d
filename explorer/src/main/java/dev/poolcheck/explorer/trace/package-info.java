/** Records an execution as typed events, selects the relevant ones, and formats them last. */
@NullMarked
package dev.poolcheck.explorer.trace;

import org.jspecify.annotations.NullMarked;
