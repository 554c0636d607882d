package dev.poolcheck.contract.scenario;

import dev.poolcheck.Rejection;
import dev.poolcheck.contract.operation.ClientId;
import dev.poolcheck.contract.operation.Operation;
import dev.poolcheck.contract.operation.OperationRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Parses and formats the scenario text that docs/scenarios.md specifies. */
final class ScenarioFormat {
  private static final int MAX_TEXT_LENGTH = 1 << 16;
  private static final int MAX_OPERATION_COUNT = 200;

  private ScenarioFormat() {}

  static String formatScenario(Scenario scenario) {
    return Stream.concat(
            Stream.of(formatSettings(scenario.settings())),
            scenario.rounds().stream().map(ScenarioFormat::formatRound))
        .collect(Collectors.joining("\n"));
  }

  private static String formatSettings(PoolSettings settings) {
    String text =
        "pool core="
            + settings.core()
            + " max="
            + settings.max()
            + " queue="
            + settings.queueCapacity();
    if (!settings.keepAlive().equals(PoolSettings.DEFAULT.keepAlive())) {
      text += " keep-alive=" + settings.keepAlive().toMillis() + "ms";
    }
    if (settings.rejection() != PoolSettings.DEFAULT.rejection()) {
      text += " rejection=" + formatConstant(settings.rejection());
    }
    return text;
  }

  private static String formatRound(Round round) {
    return round.operationsByClient().entrySet().stream()
        .map(
            entry ->
                entry.getValue().stream()
                    .map(Operation::toText)
                    .collect(Collectors.joining(", ", entry.getKey() + ": ", "")))
        .collect(Collectors.joining(" | "));
  }

  static Scenario parseScenario(String text) {
    if (text.length() > MAX_TEXT_LENGTH) {
      throw new IllegalArgumentException(
          "a scenario may have at most "
              + MAX_TEXT_LENGTH
              + " characters: length="
              + text.length());
    }
    PoolSettings settings = null;
    List<Round> rounds = new ArrayList<>();
    List<String> lines = text.replace("\uFEFF", "").toLowerCase(Locale.ROOT).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).replaceFirst("#.*", "").strip();
      try {
        if (line.matches("pool(\\s.*)?")) {
          if (settings != null) {
            throw new IllegalArgumentException("duplicate pool line");
          }
          settings = parseSettings(line.substring("pool".length()));
        } else if (!line.isEmpty()) {
          rounds.add(parseRound(line));
        }
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("scenario line " + (i + 1) + ": " + e.getMessage(), e);
      }
    }
    Scenario scenario = new Scenario(settings == null ? PoolSettings.DEFAULT : settings, rounds);
    if (scenario.getOperationCount() > MAX_OPERATION_COUNT) {
      throw new IllegalArgumentException(
          "a scenario may have at most "
              + MAX_OPERATION_COUNT
              + " operations: operationCount="
              + scenario.getOperationCount());
    }
    return scenario;
  }

  private static PoolSettings parseSettings(String text) {
    Map<String, String> valuesByName = new HashMap<>();
    for (String pair : splitAndStrip(text.replaceAll("\\s*=\\s*", "="), "\\s+")) {
      String[] fields = pair.split("=", 2);
      if (fields.length < 2) {
        throw new IllegalArgumentException("'" + pair + "' is not of the form name=value");
      }
      if (valuesByName.put(fields[0], fields[1]) != null) {
        throw new IllegalArgumentException("duplicate setting '" + fields[0] + "'");
      }
    }
    PoolSettings defaults = PoolSettings.DEFAULT;
    PoolSettings settings =
        new PoolSettings(
            removeSetting(valuesByName, "core", ScenarioFormat::parseNumber, defaults.core()),
            removeSetting(valuesByName, "max", ScenarioFormat::parseNumber, defaults.max()),
            removeSetting(
                valuesByName, "queue", ScenarioFormat::parseNumber, defaults.queueCapacity()),
            removeSetting(
                valuesByName, "keep-alive", ScenarioFormat::parseDuration, defaults.keepAlive()),
            removeSetting(
                valuesByName,
                "rejection",
                word -> parseConstant(Rejection.values(), word),
                defaults.rejection()));
    if (!valuesByName.isEmpty()) {
      throw new IllegalArgumentException("unknown setting " + valuesByName.keySet());
    }
    return settings;
  }

  private static Round parseRound(String line) {
    Map<ClientId, List<Operation>> operationsByClient = new EnumMap<>(ClientId.class);
    for (String clientText : splitAndStrip(line, "\\|")) {
      String[] fields = clientText.split(":", 2);
      if (fields.length < 2) {
        throw new IllegalArgumentException("'" + clientText + "' does not begin with A:, B: or C:");
      }
      ClientId client = parseConstant(ClientId.values(), fields[0].strip());
      List<Operation> operations =
          splitAndStrip(fields[1], ",").stream().map(ScenarioFormat::parseOperation).toList();
      if (operationsByClient.put(client, operations) != null) {
        throw new IllegalArgumentException("duplicate client " + client + " in one round");
      }
    }
    return new Round(operationsByClient);
  }

  private static Operation parseOperation(String text) {
    return OperationRegistry.findByText(text)
        .orElseThrow(() -> new IllegalArgumentException("unknown operation '" + text + "'"));
  }

  private static <T> T removeSetting(
      Map<String, String> valuesByName, String name, Function<String, T> parser, T defaultValue) {
    String value = valuesByName.remove(name);
    return value == null ? defaultValue : parser.apply(value);
  }

  private static int parseNumber(String text) {
    if (!text.matches("\\d{1,9}")) {
      throw new IllegalArgumentException(
          "'" + text + "' is not an integer between 0 and 999999999");
    }
    return Integer.parseInt(text);
  }

  private static Duration parseDuration(String text) {
    if (!text.matches("\\d+m?s")) {
      throw new IllegalArgumentException("'" + text + "' is not a duration such as 100ms or 60s");
    }
    long amount = parseNumber(text.replaceFirst("m?s", ""));
    return text.endsWith("ms") ? Duration.ofMillis(amount) : Duration.ofSeconds(amount);
  }

  private static <E extends Enum<E>> E parseConstant(E[] constants, String text) {
    return Arrays.stream(constants)
        .filter(constant -> formatConstant(constant).equals(text))
        .findAny()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "'"
                        + text
                        + "' is not one of "
                        + Arrays.stream(constants).map(ScenarioFormat::formatConstant).toList()));
  }

  private static String formatConstant(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static List<String> splitAndStrip(String text, String separator) {
    return Arrays.stream(text.split(separator, -1))
        .map(String::strip)
        .filter(token -> !token.isEmpty())
        .toList();
  }
}
