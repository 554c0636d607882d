/** Scenarios as data, and their text format. */
@NullMarked
package dev.poolcheck.contract.scenario;

import org.jspecify.annotations.NullMarked;
