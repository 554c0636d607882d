/** Replays a saved finding. */
@NullMarked
package dev.poolcheck.cli.replay;

import org.jspecify.annotations.NullMarked;
