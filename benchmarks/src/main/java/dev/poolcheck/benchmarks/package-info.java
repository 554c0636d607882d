/** Helpers that the benchmarks share. */
@NullMarked
package dev.poolcheck.benchmarks;

import org.jspecify.annotations.NullMarked;
