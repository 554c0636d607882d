/** The result records that docs/formats.md specifies, and their files. */
@NullMarked
package dev.poolcheck.audit.results;

import org.jspecify.annotations.NullMarked;
