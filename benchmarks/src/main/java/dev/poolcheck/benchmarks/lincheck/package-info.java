/** Runs scenarios under Lincheck's model checker. */
@NullMarked
package dev.poolcheck.benchmarks.lincheck;

import org.jspecify.annotations.NullMarked;
