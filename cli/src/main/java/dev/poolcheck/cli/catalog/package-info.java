/** Checks each catalogued flaw and its fix. */
@NullMarked
package dev.poolcheck.cli.catalog;

import org.jspecify.annotations.NullMarked;
