/** The catalogue of known flaws, as data. */
@NullMarked
package dev.poolcheck.flaws;

import org.jspecify.annotations.NullMarked;
