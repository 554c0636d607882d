/** The control-word design as published: the running JDK's own pool. */
@NullMarked
package dev.poolcheck.flaws.published.jdk;

import org.jspecify.annotations.NullMarked;
