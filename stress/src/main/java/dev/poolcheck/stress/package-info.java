/** Stress tests on real threads, run by jcstress. */
@NullMarked
package dev.poolcheck.stress;

import org.jspecify.annotations.NullMarked;
