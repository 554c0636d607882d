/** Runs one trial on real threads, and detects their quiescence by polling. */
@NullMarked
package dev.poolcheck.stress.environment;

import org.jspecify.annotations.NullMarked;
