package dev.poolcheck.audit.jdk;

import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import dev.poolcheck.explorer.trace.SubjectMethod;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A known bug of one of the JDK's pools. Each is a race with shutdown. */
public enum JdkBug {
  STRANDED_QUEUE(
      "CTL-08",
      "accepted-task-runs",
      ThreadPoolExecutor.class,
      "addWorker",
      ThreadPoolSubject.class,
      "A worker start rolled back after shutdown leaves queued tasks without a worker",
      """
      One client reserves the only worker. A second client sees that worker, queues its task and shuts the pool down.
      The first client then cancels its worker, so the task never runs and the pool never terminates.
      """),
  SCHEDULE_RACES_SHUTDOWN(
      "JDK-8358601",
      "accepted-task-runs",
      ScheduledThreadPoolExecutor.class,
      "delayedExecute",
      ScheduledPoolSubject.class,
      "A task that is queued while the pool shuts down is accepted and never runs",
      """
      A submission checks that the pool is running, and then queues its task. A shutdown between the two steps finds the
      queue empty and terminates the pool. The submission throws no `RejectedExecutionException`: the task stays in the
      queue, or is removed and cancelled, which a caller of `execute` cannot see.
      """);

  /** Each bug is a check of the run state and a later action that are not atomic together. */
  public static final List<String> CERT_IDS = List.of("VNA03-J");

  public static final List<Integer> CWE_IDS = List.of(362, 367);

  private final String id;
  private final String primaryRule;
  private final Class<?> poolClass;
  private final String submissionMethodName;
  private final Class<? extends Subject> referenceSubject;
  private final String title;
  private final String explanation;

  JdkBug(
      String id,
      String primaryRule,
      Class<?> poolClass,
      String submissionMethodName,
      Class<? extends Subject> referenceSubject,
      String title,
      String explanation) {
    this.id = id;
    this.primaryRule = primaryRule;
    this.poolClass = poolClass;
    this.submissionMethodName = submissionMethodName;
    this.referenceSubject = referenceSubject;
    this.title = title;
    this.explanation = explanation.strip();
  }

  /** Looks a bug up by its id, in any letter case. */
  public static Optional<JdkBug> findById(String id) {
    return Arrays.stream(values()).filter(bug -> bug.id.equalsIgnoreCase(id.strip())).findFirst();
  }

  public String getId() {
    return id;
  }

  /** Returns the rule that best describes the bug, of the several that it can violate. */
  public String getPrimaryRule() {
    return primaryRule;
  }

  /** Returns the simple name of the JDK class that has the bug. */
  public String getPoolName() {
    return poolClass.getSimpleName();
  }

  /** Returns the method on the JDK's submission path that every execution with this bug runs. */
  public SubjectMethod getSubmissionMethod() {
    return new SubjectMethod(poolClass.getName(), submissionMethodName);
  }

  /** Returns the subject that is that class and nothing more. */
  public Class<? extends Subject> getReferenceSubject() {
    return referenceSubject;
  }

  public String getTitle() {
    return title;
  }

  public String getExplanation() {
    return explanation;
  }

  /** The running JDK's {@link ThreadPoolExecutor}, with a bounded queue. */
  static final class ThreadPoolSubject implements Subject {
    @Override
    public Executor create(Settings settings) {
      return new ThreadPoolExecutor(
          settings.core(),
          settings.max(),
          settings.keepAlive().toNanos(),
          TimeUnit.NANOSECONDS,
          new LinkedBlockingQueue<>(settings.queueCapacity()),
          settings.threads());
    }
  }

  /** The running JDK's {@link ScheduledThreadPoolExecutor}, with its default policies. */
  static final class ScheduledPoolSubject implements Subject {
    @Override
    public Executor create(Settings settings) {
      return new ScheduledThreadPoolExecutor(settings.max(), settings.threads());
    }
  }
}
