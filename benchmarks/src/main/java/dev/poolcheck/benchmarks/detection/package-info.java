/** Measures the time to a bug's first counterexample for the explorer, Fray and Lincheck. */
@NullMarked
package dev.poolcheck.benchmarks.detection;

import org.jspecify.annotations.NullMarked;
