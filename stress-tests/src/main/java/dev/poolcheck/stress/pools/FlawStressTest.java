package dev.poolcheck.stress.pools;

import dev.poolcheck.flaws.VariantKind;

/**
 * One jcstress test of one flaw.
 *
 * @param name the name that jcstress's {@code -t} option matches
 * @param forbiddenOutcome the descriptions of the test's {@code FORBIDDEN} outcomes
 */
public record FlawStressTest(
    String name, String flawId, VariantKind variantKind, String forbiddenOutcome) {}
