package dev.poolcheck.explorer.strategy;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * Every decision of one execution. With the seed, which still supplies the program's random values
 * and identity hashes, it determines that execution. It contains no thread names and no values.
 */
public record Schedule(boolean isFineGrained, List<Decision> decisions) {
  public static final int MAX_DECISION_COUNT = 200_000;

  private static final String FORMAT_PREFIX = "v1.";

  /** Bounds the memory for decoding untrusted text. */
  private static final int MAX_INFLATED_BYTES = 32 << 20;

  public Schedule {
    requireValidCount(decisions.size());
    decisions = List.copyOf(decisions);
  }

  /** Returns a format prefix followed by the decisions, deflated and in URL-safe Base64. */
  public String toText() {
    var bytes = new ByteArrayOutputStream();
    try (var output =
        new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes)))) {
      output.writeBoolean(isFineGrained);
      output.writeInt(decisions.size());
      for (Decision decision : decisions) {
        output.writeUTF(decision.kind().name());
        output.writeInt(decision.threadIndex());
        output.writeUTF(decision.operation().name());
        output.writeUTF(decision.operation().file());
        output.writeInt(decision.operation().line());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return FORMAT_PREFIX
        + Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.toByteArray());
  }

  /**
   * Parses the result of {@link #toText}.
   *
   * @throws IllegalArgumentException if {@code text} is malformed, corrupt or too large
   */
  public static Schedule parse(String text) {
    if (!text.startsWith(FORMAT_PREFIX)) {
      throw new IllegalArgumentException(
          "unknown schedule format: expectedPrefix=" + FORMAT_PREFIX);
    }
    byte[] deflated = Base64.getUrlDecoder().decode(text.substring(FORMAT_PREFIX.length()));
    try (var inflater = new InflaterInputStream(new ByteArrayInputStream(deflated))) {
      byte[] bytes = inflater.readNBytes(MAX_INFLATED_BYTES + 1);
      if (bytes.length > MAX_INFLATED_BYTES) {
        throw new IllegalArgumentException(
            "schedule is too large: maxInflatedBytes=" + MAX_INFLATED_BYTES);
      }
      return readSchedule(new DataInputStream(new ByteArrayInputStream(bytes)));
    } catch (IOException e) {
      throw new IllegalArgumentException("schedule is truncated or corrupt", e);
    }
  }

  private static Schedule readSchedule(DataInputStream input) throws IOException {
    boolean isFineGrained = input.readBoolean();
    int decisionCount = input.readInt();
    requireValidCount(decisionCount);

    List<Decision> decisions = new ArrayList<>();
    for (int index = 0; index < decisionCount; index++) {
      Decision.Kind kind = Decision.Kind.valueOf(input.readUTF());
      decisions.add(
          new Decision(
              kind,
              input.readInt(),
              new PendingOperation(input.readUTF(), input.readUTF(), input.readInt())));
    }
    return new Schedule(isFineGrained, decisions);
  }

  private static void requireValidCount(int decisionCount) {
    if (decisionCount < 0 || decisionCount > MAX_DECISION_COUNT) {
      throw new IllegalArgumentException(
          "decisionCount is out of range: decisionCount="
              + decisionCount
              + ", max="
              + MAX_DECISION_COUNT);
    }
  }
}
