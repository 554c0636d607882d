/** The API that a user implements to have an executor audited. */
@NullMarked
package dev.poolcheck;

import org.jspecify.annotations.NullMarked;
