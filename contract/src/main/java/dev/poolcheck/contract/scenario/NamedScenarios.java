package dev.poolcheck.contract.scenario;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The predefined scenarios that every audit begins with, each named for what it tests. */
public final class NamedScenarios {
  private static final Map<String, Scenario> ALL = loadScenarios();

  private NamedScenarios() {}

  /** Returns the scenarios by name, in execution order. */
  public static Map<String, Scenario> getScenariosByName() {
    return ALL;
  }

  private static Map<String, Scenario> loadScenarios() {
    try (InputStream input =
        Objects.requireNonNull(NamedScenarios.class.getResourceAsStream("named.txt"))) {
      Map<String, Scenario> scenarios = new LinkedHashMap<>();
      String[] sections =
          new String(input.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^== ", -1);
      for (String section : List.of(sections).subList(1, sections.length)) {
        String[] nameAndText = section.split("\\R", 2);
        scenarios.put(nameAndText[0], Scenario.parse(nameAndText[1]));
      }
      return Collections.unmodifiableMap(scenarios);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
