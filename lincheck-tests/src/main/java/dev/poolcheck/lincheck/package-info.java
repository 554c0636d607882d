/** Linearizability checks of the pools and their components, with Lincheck's model checker. */
@NullMarked
package dev.poolcheck.lincheck;

import org.jspecify.annotations.NullMarked;
