/** Two small pools with a deliberate bug each. The explorer instruments this package. */
@NullMarked
package dev.poolcheck.audit.canary.pools;

import org.jspecify.annotations.NullMarked;
