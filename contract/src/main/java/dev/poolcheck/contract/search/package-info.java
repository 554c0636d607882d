/** Scenario generation and shrinking, capability detection, and bug signatures. */
@NullMarked
package dev.poolcheck.contract.search;

import org.jspecify.annotations.NullMarked;
