/**
 * The history of one trial. The explorer does not instrument this package, so recording adds no
 * scheduling points.
 */
@NullMarked
package dev.poolcheck.contract.history;

import org.jspecify.annotations.NullMarked;
