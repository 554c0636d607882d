package dev.poolcheck.cli.merge;

import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.Environment;
import dev.poolcheck.audit.results.Results;
import dev.poolcheck.audit.results.RunMetadata;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The results in one directory. An unsharded run counts as shard 1 of 1. */
record ShardResult(Path directory, Results results) {
  /** The options in which the shards of one run may differ. */
  private static final Set<String> PER_SHARD_OPTIONS =
      Set.of("--shard", "--out", "--baseline", "--allow-inherited", "--budget", "--seed");

  RunMetadata getMetadata() {
    return results.run();
  }

  RunMetadata.Shard getShard() {
    return Objects.requireNonNullElse(getMetadata().shard(), RunMetadata.Shard.WHOLE);
  }

  /** Returns the properties that must be equal in all shards of one run, by display name. */
  Map<String, String> getRunIdentity() {
    Environment environment = getMetadata().environment();
    Map<String, String> identity = new LinkedHashMap<>();
    identity.put("command", getMetadata().command());
    // Sorted, as the order of options is irrelevant.
    identity.put(
        "subject or options",
        String.join(" ", getArgumentsWithout(PER_SHARD_OPTIONS).stream().sorted().toList()));
    identity.put("seed", Long.toString(getMetadata().seed()));
    identity.put("number of shards", Integer.toString(getShard().count()));
    identity.put("version", environment.versions().toString());
    identity.put("commit", Objects.requireNonNullElse(environment.commit(), "none"));
    identity.put("JDK", environment.jdk());
    identity.put("version of the code under test", environment.jarHashes().toString());
    return identity;
  }

  /**
   * Returns the arguments without {@code options} and their values, with {@code --name=value}
   * split.
   */
  List<String> getArgumentsWithout(Set<String> options) {
    List<String> retained = new ArrayList<>();
    for (var arguments = getMetadata().arguments().iterator(); arguments.hasNext(); ) {
      String argument = arguments.next();
      String[] nameAndValue =
          argument.startsWith("--") ? argument.split("=", 2) : new String[] {argument};
      if (!options.contains(nameAndValue[0])) {
        // A value that looks like an option must stay joined to its own.
        retained.addAll(
            nameAndValue.length == 2 && nameAndValue[1].startsWith("-")
                ? List.of(argument)
                : List.of(nameAndValue));
      } else if (nameAndValue.length == 1
          && !argument.equals("--allow-inherited")
          && arguments.hasNext()) {
        arguments.next();
      }
    }
    return retained;
  }

  long countTrials() {
    return results.checks().stream().mapToLong(CheckResult::trials).sum();
  }
}
