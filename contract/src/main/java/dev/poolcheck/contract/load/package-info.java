/** Loads a subject in isolation from the harness's libraries, in an engine's JVM. */
@NullMarked
package dev.poolcheck.contract.load;

import org.jspecify.annotations.NullMarked;
