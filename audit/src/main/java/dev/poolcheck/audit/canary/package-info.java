/** Verifies that an engine detects a known bug, before a run without findings counts as a pass. */
@NullMarked
package dev.poolcheck.audit.canary;

import org.jspecify.annotations.NullMarked;
