/**
 * {@code WorkerPool}: a thread pool whose run state and worker count share one atomic word.
 *
 * <p>On JDK 21 to 23, a virtual thread that blocks with a monitor held pins its carrier. So this
 * package and its subpackages use a {@code ReentrantLock} around every wait and every call to the
 * user's queue, thread factory or thread, and a monitor only around code that cannot block.
 */
@NullMarked
package dev.poolcheck.pool;

import org.jspecify.annotations.NullMarked;
