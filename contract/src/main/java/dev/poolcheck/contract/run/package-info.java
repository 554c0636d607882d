/** The interpreter, which runs a scenario on a subject in an engine's execution environment. */
@NullMarked
package dev.poolcheck.contract.run;

import org.jspecify.annotations.NullMarked;
