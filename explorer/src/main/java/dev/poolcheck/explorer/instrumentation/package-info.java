/** Adds the runtime's hooks to classes, as they load or after they have. */
@NullMarked
package dev.poolcheck.explorer.instrumentation;

import org.jspecify.annotations.NullMarked;
