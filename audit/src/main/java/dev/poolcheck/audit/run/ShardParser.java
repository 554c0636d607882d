package dev.poolcheck.audit.run;

import dev.poolcheck.audit.results.RunMetadata;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the value of {@code --shard}, such as {@code 2/4}. */
public final class ShardParser {
  /** The default seed of a sharded run. It is fixed, because all shards must use the same seed. */
  public static final long DEFAULT_SEED = 1;

  private static final Pattern SHARD_PATTERN = Pattern.compile("(\\d{1,9}) */ *(\\d{1,9})");

  private ShardParser() {}

  public static RunMetadata.Shard parseShard(String text) {
    Matcher matcher = SHARD_PATTERN.matcher(text.strip());
    int index = matcher.matches() ? Integer.parseInt(matcher.group(1)) : 0;
    int count = matcher.matches() ? Integer.parseInt(matcher.group(2)) : 0;
    if (index < 1 || index > count || count > RunMetadata.Shard.MAX_COUNT) {
      throw new InvalidInputException(
          "--shard takes I/N, such as 2/4, with 1 <= I <= N <= %d, not '%s'"
              .formatted(RunMetadata.Shard.MAX_COUNT, text));
    }
    return new RunMetadata.Shard(index, count);
  }
}
