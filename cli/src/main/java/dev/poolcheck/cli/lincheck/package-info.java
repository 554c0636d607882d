/** Runs Lincheck's checks in a forked JVM. */
@NullMarked
package dev.poolcheck.cli.lincheck;

import org.jspecify.annotations.NullMarked;
