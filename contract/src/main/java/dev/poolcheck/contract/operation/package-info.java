/** The operations of a scenario, one type per file. */
@NullMarked
package dev.poolcheck.contract.operation;

import org.jspecify.annotations.NullMarked;
