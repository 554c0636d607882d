/** Known bugs of the JDK's pools, which a subclass or a wrapper inherits. */
@NullMarked
package dev.poolcheck.audit.jdk;

import org.jspecify.annotations.NullMarked;
