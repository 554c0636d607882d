/** The execution environment that an engine provides to the interpreter. */
@NullMarked
package dev.poolcheck.contract.stage;

import org.jspecify.annotations.NullMarked;
