/** The rules, one per file, and the verifier that checks a history against them. */
@NullMarked
package dev.poolcheck.contract.rules;

import org.jspecify.annotations.NullMarked;
