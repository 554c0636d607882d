/** The template models that only a catalog run's reports use. */
@NullMarked
package dev.poolcheck.cli.report;

import org.jspecify.annotations.NullMarked;
