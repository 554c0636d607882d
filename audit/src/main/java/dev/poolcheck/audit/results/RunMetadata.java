package dev.poolcheck.audit.results;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A run's command, environment and completion status.
 *
 * @param command {@code catalog} or {@code audit}; merged results keep their shards' command
 * @param arguments the arguments after the command, unquoted
 * @param started an ISO-8601 instant
 * @param bounds the limits of the search, by display name, such as {@code budget}
 * @param shard absent if the run was not split, or its shards have been merged
 * @param requiredSuite absent for a catalog run, and in results from before audits had one
 * @param complete false while the run is in progress, and permanently if it was aborted
 */
public record RunMetadata(
    String command,
    List<String> arguments,
    String started,
    long elapsedMillis,
    @JsonFormat(shape = JsonFormat.Shape.STRING) long seed,
    Map<String, String> bounds,
    Environment environment,
    @Nullable Shard shard,
    @Nullable SuiteProgress requiredSuite,
    boolean complete,
    List<EngineFailure> failures) {
  public static final String CATALOG = "catalog";
  public static final String AUDIT = "audit";

  public RunMetadata {
    arguments = List.copyOf(arguments);
    bounds = Collections.unmodifiableMap(new TreeMap<>(bounds));
    failures = List.copyOf(failures);
  }

  /**
   * The progress of the required suite.
   *
   * @param completed the scenarios that have had all their executions
   * @param unshrunk the suite's violations that a finding may explain, and that were not shrunk to
   *     rule out a second bug
   */
  public record SuiteProgress(int completed, int total, int unshrunk) {
    @JsonIgnore
    public boolean isComplete() {
      return completed >= total;
    }

    public SuiteProgress plus(SuiteProgress other) {
      return new SuiteProgress(
          completed + other.completed, total + other.total, unshrunk + other.unshrunk);
    }
  }

  /** Shard {@code index} of {@code count}, counting from 1. */
  public record Shard(int index, int count) {
    public static final Shard WHOLE = new Shard(1, 1);
    public static final int MAX_COUNT = 1000;

    public Shard {
      if (index < 1 || index > count || count > MAX_COUNT) {
        throw new IllegalArgumentException("there is no shard " + index + " of " + count);
      }
    }

    /** Converts this shard's {@code localIndex} to an index in the whole run. Both count from 0. */
    public long toGlobalIndex(long localIndex) {
      return localIndex * count + index - 1;
    }

    /** Returns the {@code items} that round-robin assignment gives this shard. */
    public <T> List<T> selectShardItems(List<T> items) {
      return IntStream.iterate(index - 1, i -> i < items.size(), i -> i + count)
          .mapToObj(items::get)
          .toList();
    }
  }

  /**
   * An engine crashed, hung or ran nothing, so the run cannot count as a pass.
   *
   * @param canary the id of the known flaw that the engine missed, if that is the failure
   */
  public record EngineFailure(
      Engine engine, @Nullable String subject, String message, @Nullable String canary) {}
}
