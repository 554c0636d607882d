/** The counting pool as published, with all its flaws. A test subject, not for production use. */
@NullMarked
package dev.poolcheck.flaws.published.counting;

import org.jspecify.annotations.NullMarked;
