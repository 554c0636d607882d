/** The repaired poison-pill pool: shutdown enqueues a sentinel that stops each worker in turn. */
@NullMarked
package dev.poolcheck.pool.pill;

import org.jspecify.annotations.NullMarked;
