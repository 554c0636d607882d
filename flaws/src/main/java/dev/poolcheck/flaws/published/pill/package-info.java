/**
 * The poison-pill pool as published, with all its flaws. A test subject, not for production use.
 */
@NullMarked
package dev.poolcheck.flaws.published.pill;

import org.jspecify.annotations.NullMarked;
