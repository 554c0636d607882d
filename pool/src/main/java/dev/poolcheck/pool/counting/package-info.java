/** A pool that detects idleness and termination by counting its pending tasks. */
@NullMarked
package dev.poolcheck.pool.counting;

import org.jspecify.annotations.NullMarked;
