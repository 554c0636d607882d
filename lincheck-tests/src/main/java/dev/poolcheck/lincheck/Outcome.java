package dev.poolcheck.lincheck;

/**
 * The result of one {@link ModelCheck}.
 *
 * @param invocations the number of scenario executions, including replays; never 0
 * @param history Lincheck's table of results and its interleaving; empty unless violated
 * @param detailedTrace every step of that interleaving with its source line; lines can be very long
 */
public record Outcome(boolean violated, long invocations, String history, String detailedTrace) {}
