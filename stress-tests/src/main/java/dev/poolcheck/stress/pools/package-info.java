/** The jcstress tests of single flaws, each with a flawed and a repaired variant. */
@NullMarked
package dev.poolcheck.stress.pools;

import org.jspecify.annotations.NullMarked;
