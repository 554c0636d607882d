package dev.poolcheck.contract.operation;

import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sleeps for a multiple of the keep-alive, so that the next operation races its expiry. */
public enum Sleep implements Operation {
  ONE("sleep", 2, 600),
  HALF("sleep-half", 1, 60),
  LONG("sleep-long", 6, 200);

  private final String text;
  private final int halfKeepAliveCount;
  private final int weight;

  Sleep(String text, int halfKeepAliveCount, int weight) {
    this.text = text;
    this.halfKeepAliveCount = halfKeepAliveCount;
    this.weight = weight;
  }

  @Override
  public String toText() {
    return text;
  }

  @Override
  public @Nullable Object perform(OperationContext context) throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(context.getKeepAlive().toNanos() / 2 * halfKeepAliveCount);
    return null;
  }

  @Override
  public boolean callsPool() {
    return false;
  }

  @Override
  public int getWeight() {
    return weight;
  }

  @Override
  public boolean isUsefulAfter(List<Operation> earlierOperations) {
    return !earlierOperations.isEmpty();
  }

  @Override
  public Set<String> getSignatureFeatures() {
    return Set.of("time");
  }
}
