/** Runs a concurrent program under a seeded scheduler with a virtual clock. */
@NullMarked
package dev.poolcheck.explorer;

import org.jspecify.annotations.NullMarked;
