/** Compares WorkerPool's throughput, latency and allocation with other pools. */
@NullMarked
package dev.poolcheck.benchmarks.pool;

import org.jspecify.annotations.NullMarked;
