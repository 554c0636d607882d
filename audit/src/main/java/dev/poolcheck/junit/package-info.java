/** Turns an audit into JUnit Jupiter tests. Start at {@link dev.poolcheck.junit.PoolCheck}. */
@NullMarked
package dev.poolcheck.junit;

import org.jspecify.annotations.NullMarked;
