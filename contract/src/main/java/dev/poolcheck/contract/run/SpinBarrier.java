package dev.poolcheck.contract.run;

import java.util.concurrent.atomic.AtomicInteger;

/** Starts a round's clients together in a stress test; without it they rarely overlap. */
final class SpinBarrier {
  /** A client that is still blocked in an earlier round never arrives. */
  private static final long TIMEOUT_NANOS = 1_000_000;

  private final AtomicInteger missingPartyCount;

  SpinBarrier(int partyCount) {
    missingPartyCount = new AtomicInteger(partyCount);
  }

  @SuppressWarnings("ThreadPriorityCheck") // There may be more clients than CPUs.
  void arriveAndAwait() {
    missingPartyCount.decrementAndGet();
    long deadlineNanos = System.nanoTime() + TIMEOUT_NANOS;
    while (missingPartyCount.get() > 0 && System.nanoTime() - deadlineNanos < 0) {
      Thread.yield();
    }
  }
}
