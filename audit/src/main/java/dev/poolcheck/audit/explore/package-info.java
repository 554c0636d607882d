/** Runs scenarios under the explorer in forked JVMs, and turns failures into findings. */
@NullMarked
package dev.poolcheck.audit.explore;

import org.jspecify.annotations.NullMarked;
