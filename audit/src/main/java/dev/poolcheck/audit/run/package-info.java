/** Infrastructure shared by all runs: options, listeners, directories and result collection. */
@NullMarked
package dev.poolcheck.audit.run;

import org.jspecify.annotations.NullMarked;
