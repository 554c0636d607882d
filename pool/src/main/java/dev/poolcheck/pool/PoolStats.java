package dev.poolcheck.pool;

/**
 * A pool's statistics. They are not read atomically, so they are mutually consistent only while the
 * pool is quiescent.
 *
 * @param poolSize the current number of workers
 * @param largestPoolSize the peak number of workers
 * @param active the number of workers that have a task
 * @param queued the number of tasks in the queue
 * @param completed the number of tasks that workers have finished, including failed and cancelled
 *     ones
 * @param rejected the number of submissions that threw {@code RejectedExecutionException}
 * @param discarded the number of tasks discarded by {@link WhenFull#DISCARD} or {@link
 *     WhenFull#DISCARD_OLDEST}
 */
public record PoolStats(
    RunState state,
    int coreSize,
    int maxSize,
    int poolSize,
    int largestPoolSize,
    int active,
    int queued,
    long completed,
    long rejected,
    long discarded) {}
