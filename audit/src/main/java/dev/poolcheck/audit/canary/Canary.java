package dev.poolcheck.audit.canary;

import dev.poolcheck.Subject;
import dev.poolcheck.audit.canary.pools.IgnoredShutdownSubject;
import dev.poolcheck.audit.canary.pools.RetirementRaceSubject;

/** A pool with a known bug, and a scenario in which an engine must detect it. */
record Canary(String id, Class<? extends Subject> subject, String rule, String scenario) {
  static final Canary RETIREMENT_RACE =
      new Canary(
          "retirement-race",
          RetirementRaceSubject.class,
          "never-below-core",
          "pool core=1 max=2\nA: execute block, execute block\nA: open");

  static final Canary IGNORED_SHUTDOWN =
      new Canary(
          "ignored-shutdown",
          IgnoredShutdownSubject.class,
          "rejects-after-shutdown",
          "A: shutdown, execute");
}
