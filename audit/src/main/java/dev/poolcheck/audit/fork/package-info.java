/** Forked JVMs, which isolate the run from a subject that hangs, exits, leaks or prints. */
@NullMarked
package dev.poolcheck.audit.fork;

import org.jspecify.annotations.NullMarked;
