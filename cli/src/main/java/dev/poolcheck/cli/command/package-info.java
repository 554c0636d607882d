/** The command line. */
@NullMarked
package dev.poolcheck.cli.command;

import org.jspecify.annotations.NullMarked;
