/** Scheduling strategies and recorded schedules. This package does not depend on the agent. */
@NullMarked
package dev.poolcheck.explorer.strategy;

import org.jspecify.annotations.NullMarked;
