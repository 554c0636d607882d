/** Converts jcstress's results to checks and findings. */
@NullMarked
package dev.poolcheck.audit.engines;

import org.jspecify.annotations.NullMarked;
