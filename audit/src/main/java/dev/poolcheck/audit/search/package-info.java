/** Searches a user's subject for rule violations. */
@NullMarked
package dev.poolcheck.audit.search;

import org.jspecify.annotations.NullMarked;
