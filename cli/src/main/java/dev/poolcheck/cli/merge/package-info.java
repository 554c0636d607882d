/** Merges the results of shards. */
@NullMarked
package dev.poolcheck.cli.merge;

import org.jspecify.annotations.NullMarked;
