/** Resolves and compiles a subject to classes that a forked JVM can load. */
@NullMarked
package dev.poolcheck.audit.subject;

import org.jspecify.annotations.NullMarked;
