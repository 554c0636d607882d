/**
 * WorkerPool's queues and concurrency utilities. Not API: the classes are public only so that the
 * pool and the Lincheck and jcstress tests can access them.
 */
@NullMarked
package dev.poolcheck.pool.internal;

import org.jspecify.annotations.NullMarked;
