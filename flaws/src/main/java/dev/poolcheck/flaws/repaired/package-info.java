/** A Subject for each repaired pool. */
@NullMarked
package dev.poolcheck.flaws.repaired;

import org.jspecify.annotations.NullMarked;
