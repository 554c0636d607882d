/** Samples any scenario on any subject, as one jcstress test. */
@NullMarked
package dev.poolcheck.stress.runner;

import org.jspecify.annotations.NullMarked;
