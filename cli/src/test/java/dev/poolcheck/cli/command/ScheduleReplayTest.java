package dev.poolcheck.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.explorer.strategy.Decision;
import dev.poolcheck.explorer.strategy.Schedule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScheduleReplayTest {
  @TempDir static Path directory;
  private static String findingText;
  private static String scheduleText;

  @BeforeAll
  static void createFinding() throws IOException {
    Path outputDirectory = directory.resolve("out");
    CommandResult catalog =
        CommandResult.execute(
            "catalog", "CNT-03", "--engine", "explorer", "--out", outputDirectory);
    assertThat(catalog.exitCode()).as(catalog.toString()).isZero();
    Path file = outputDirectory.resolve("findings/cnt-03.json");
    findingText = Files.readString(file);
    scheduleText = ResultFiles.readFinding(file).finding().witness().schedule();
  }

  private static CommandResult replayText(String text) throws IOException {
    return CommandResult.execute(
        "replay", Files.writeString(directory.resolve("edited.json"), text));
  }

  @Test
  void replayFollowsSavedScheduleEvenWithAnotherSeed() throws IOException {
    CommandResult replay =
        replayText(findingText.replaceFirst("(\"seed\" *: *)\"-?\\d+\"", "$1\"1\""));

    assertThat(replay.exitCode()).as(replay.toString()).isEqualTo(1);
    assertThat(replay.err()).contains("saved decisions were followed").doesNotContain("another");
  }

  @Test
  void replayReportsFirstDivergenceAndFallsBackToSeed() throws IOException {
    Schedule saved = Schedule.parse(scheduleText);
    List<Decision> decisions = new ArrayList<>(saved.decisions());
    decisions.set(5, new Decision(Decision.Kind.RUN, 99, decisions.get(5).operation()));
    String edited = new Schedule(saved.isFineGrained(), decisions).toText();

    CommandResult replay = replayText(findingText.replace(scheduleText, edited));

    assertThat(replay.exitCode()).as(replay.toString()).isEqualTo(1);
    assertThat(replay.err())
        .containsSubsequence(
            "diverged at decision 5: expected run thread 99",
            "enabled: run thread",
            "by its fingerprint");
  }

  @Test
  void corruptScheduleIsBadInput() throws IOException {
    CommandResult replay = replayText(findingText.replace(scheduleText, "v1.AAAA"));

    assertThat(replay.exitCode()).as(replay.toString()).isEqualTo(2);
    assertThat(replay.err()).contains("witness.schedule is invalid");
  }
}
