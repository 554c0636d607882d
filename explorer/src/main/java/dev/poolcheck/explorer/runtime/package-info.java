/**
 * The scheduler, and the hooks through which instrumented code reaches it. The boot loader loads
 * this package, because the JDK's own classes call it, so it may use nothing but the JDK.
 */
@NullMarked
package dev.poolcheck.explorer.runtime;

import org.jspecify.annotations.NullMarked;
