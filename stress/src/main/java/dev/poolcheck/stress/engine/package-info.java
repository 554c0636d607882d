/** Runs jcstress in a subprocess and reads its outcome counts. */
@NullMarked
package dev.poolcheck.stress.engine;

import org.jspecify.annotations.NullMarked;
