/** Generates patched pools and catalogue resources from the flaw directories, at build time. */
@NullMarked
package dev.poolcheck.patcher;

import org.jspecify.annotations.NullMarked;
