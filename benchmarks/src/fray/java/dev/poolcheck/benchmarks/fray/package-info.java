/** Runs scenarios under Fray. Only the Maven profile {@code fray} compiles this package. */
@NullMarked
package dev.poolcheck.benchmarks.fray;

import org.jspecify.annotations.NullMarked;
