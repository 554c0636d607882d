/** Measures the latency of each command, and the CPU scaling of the explorer. */
@NullMarked
package dev.poolcheck.benchmarks.waits;

import org.jspecify.annotations.NullMarked;
