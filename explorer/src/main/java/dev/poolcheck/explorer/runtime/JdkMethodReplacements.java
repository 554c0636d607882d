package dev.poolcheck.explorer.runtime;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The methods that instrumented code calls instead of the JDK's native methods. Each takes the
 * original's receiver and parameters, and delegates to the original outside an execution.
 */
public final class JdkMethodReplacements {
  /** Fixed for reproducibility, and above 1 so that no library takes its uniprocessor path. */
  public static final int PROCESSOR_COUNT = 2;

  private static final int MAX_EXTRA_NANOS = 999_999;

  private JdkMethodReplacements() {}

  public static Thread currentThread() {
    return ThreadHooks.toLogicalThread(Thread.currentThread());
  }

  public static long nanoTime() {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    return currentThread == null
        ? System.nanoTime()
        : currentThread.execution.clock.nanoTime(currentThread);
  }

  public static long currentTimeMillis() {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    return currentThread == null
        ? System.currentTimeMillis()
        : currentThread.execution.clock.currentTimeMillis(currentThread);
  }

  /** The source of {@code java.time}'s clocks: nanoseconds since {@code epochSecond}. */
  public static long getNanoTimeAdjustment(long epochSecond) {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    return currentThread == null
        ? UnsafeAccess.getNanoTimeAdjustment(epochSecond)
        : currentThread.execution.clock.currentTimeNanos(currentThread, epochSecond);
  }

  public static int availableProcessors(Runtime runtime) {
    return CarrierThread.getManagedThread() == null
        ? runtime.availableProcessors()
        : PROCESSOR_COUNT;
  }

  public static double random() {
    ManagedThread currentThread = CarrierThread.getScheduledThread();
    return currentThread == null ? Math.random() : currentThread.execution.dataRandom.nextDouble();
  }

  public static long nextRandomSeed() {
    ManagedThread currentThread = CarrierThread.getScheduledThread();
    return currentThread == null
        ? ThreadLocalRandom.current().nextLong()
        : currentThread.execution.dataRandom.nextLong();
  }

  public static int identityHashCode(@Nullable Object object) {
    ThreadHooks.beforeHashCode(object);
    return System.identityHashCode(object);
  }

  @SuppressWarnings("ThreadPriorityCheck")
  public static void yieldThread() {
    if (CarrierThread.getScheduledThread() == null) {
      Thread.yield();
    }
    onSpinWait();
  }

  public static void onSpinWait() {
    ManagedThread currentThread = CarrierThread.getScheduledThread();
    if (currentThread == null) {
      ExplorerSession.getInstance().uncontrolledThreads.onPoll();
      Thread.onSpinWait();
    } else {
      currentThread.execution.scheduler.reachSchedulingPoint(
          currentThread, null, 0, false, CodeLocation.NONE);
    }
  }

  public static void sleep(long millis) throws InterruptedException {
    sleep(millis, 0);
  }

  public static void sleep(Duration duration) throws InterruptedException {
    long nanos = TimeUnit.NANOSECONDS.convert(duration);
    if (nanos >= 0) {
      sleep(nanos / VirtualClock.MILLISECOND, (int) (nanos % VirtualClock.MILLISECOND));
    }
  }

  public static void sleep(long millis, int nanos) throws InterruptedException {
    ManagedThread currentThread = CarrierThread.getScheduledThread();
    if (currentThread == null || !isValidTimeout(millis, nanos)) {
      ExplorerSession.getInstance().uncontrolledThreads.onPoll();
      Thread.sleep(millis, nanos);
    } else {
      ThreadOperations.sleep(currentThread, toNanos(millis, nanos));
    }
  }

  public static void park(Object unsafe, boolean absolute, long time) {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    if (currentThread == null
        || (currentThread.inIgnoredSection
            && !currentThread.hasStartedPersistentThread
            && !isBlockedByManagedThread(currentThread))) {
      UnsafeAccess.park(absolute, time);
    } else if (absolute) {
      ThreadOperations.park(currentThread, toNanos(Math.max(0, time - currentTimeMillis()), 0));
    } else {
      ThreadOperations.park(currentThread, time == 0 ? VirtualClock.NEVER : time);
    }
  }

  /** True if a managed thread owns the lock, as when a logger calls a pool's {@code toString}. */
  private static boolean isBlockedByManagedThread(ManagedThread currentThread) {
    return currentThread.execution.findThread(
            JdkFields.getLockOwner(JdkFields.getParkBlocker(currentThread.thread)))
        != null;
  }

  public static void unpark(Object unsafe, @Nullable Object object) {
    if (!(object instanceof Thread thread)) {
      return;
    }
    ManagedThread currentThread = CarrierThread.getManagedThread();
    Execution execution = ExplorerSession.getInstance().getActiveExecution();
    ManagedThread target = execution == null ? null : execution.findThread(thread);
    if (currentThread == null
        && target != null
        && target.inIgnoredSection
        && target.carrier != null) {
      UnsafeAccess.unpark(target.carrier); // Its carrier is parked on a logger's or loader's lock.
      return;
    }
    ExplorerSession.getInstance().uncontrolledThreads.onWakeUp(currentThread, thread);
    if (currentThread != null) {
      ThreadOperations.unpark(currentThread, thread);
    }
    if (target == null) {
      UnsafeAccess.unpark(thread);
    }
  }

  /** Garbage collection is not modelled, so the queue never yields a reference. */
  public static @Nullable Reference<?> remove(ReferenceQueue<?> queue) throws InterruptedException {
    return remove(queue, 0);
  }

  public static @Nullable Reference<?> remove(ReferenceQueue<?> queue, long millis)
      throws InterruptedException {
    ManagedThread currentThread = CarrierThread.getScheduledThread();
    if (currentThread == null || millis < 0) {
      return queue.remove(millis);
    }
    ThreadOperations.sleep(currentThread, millis == 0 ? VirtualClock.NEVER : toNanos(millis, 0));
    return null;
  }

  public static boolean holdsLock(Object object) {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    return Thread.holdsLock(object)
        || (currentThread != null
            && currentThread.execution.monitors.findHeldMonitor(currentThread, object) != null);
  }

  public static void waitOnMonitor(Object object) throws InterruptedException {
    waitOnMonitor(object, 0, 0);
  }

  public static void waitOnMonitor(Object object, long millis) throws InterruptedException {
    waitOnMonitor(object, millis, 0);
  }

  public static void waitOnMonitor(Object object, long millis, int nanos)
      throws InterruptedException {
    ManagedThread currentThread = CarrierThread.getScheduledThread();
    MonitorState monitor =
        currentThread == null
            ? null
            : currentThread.execution.monitors.findHeldMonitor(currentThread, object);
    if (currentThread == null || monitor == null || !isValidTimeout(millis, nanos)) {
      ExplorerSession.getInstance().uncontrolledThreads.waitOnRealMonitor(object, millis, nanos);
    } else {
      long timeout = toNanos(millis, nanos);
      currentThread.execution.monitors.waitOnMonitor(
          currentThread, monitor, timeout == 0 ? VirtualClock.NEVER : timeout);
    }
  }

  public static void notifyMonitor(Object object) {
    notifyMonitor(object, false);
  }

  public static void notifyAllOnMonitor(Object object) {
    notifyMonitor(object, true);
  }

  private static void notifyMonitor(Object object, boolean all) {
    ManagedThread currentThread = CarrierThread.getManagedThread();
    if (currentThread != null
        && currentThread.execution.monitors.findHeldMonitor(currentThread, object) != null) {
      ExplorerSession.getInstance().uncontrolledThreads.onNotify(currentThread, object);
    } else if (all) {
      object.notifyAll();
    } else {
      object.notify();
    }
    Execution execution = ExplorerSession.getInstance().getActiveExecution();
    if (currentThread != null) {
      currentThread.execution.monitors.notifyWaiters(currentThread, object, all);
    } else if (execution != null && execution.monitors.isKnown(object)) {
      execution.markCurrentThreadUncontrolled();
    }
  }

  /** For invalid arguments, the caller delegates to the original method, which throws. */
  private static boolean isValidTimeout(long millis, int nanos) {
    return millis >= 0 && nanos >= 0 && nanos <= MAX_EXTRA_NANOS;
  }

  /** Saturates below {@code NEVER}, which means no timeout. */
  private static long toNanos(long millis, int nanos) {
    long maxMillis = Long.MAX_VALUE / VirtualClock.MILLISECOND - 1;
    return Math.min(millis, maxMillis) * VirtualClock.MILLISECOND + nanos;
  }
}
