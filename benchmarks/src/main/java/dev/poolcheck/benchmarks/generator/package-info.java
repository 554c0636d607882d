/** Measures how many flaws an audit finds with generated scenarios only. */
@NullMarked
package dev.poolcheck.benchmarks.generator;

import org.jspecify.annotations.NullMarked;
