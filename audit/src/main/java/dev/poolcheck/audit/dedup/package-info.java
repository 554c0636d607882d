/** Decides whether two findings are the same bug, for both engines and for merge. */
@NullMarked
package dev.poolcheck.audit.dedup;

import org.jspecify.annotations.NullMarked;
