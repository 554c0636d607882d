package dev.poolcheck.cli.replay;

import dev.poolcheck.audit.report.text.ShellCommandFormatter;
import dev.poolcheck.audit.results.CredentialMasker;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.Environment;
import dev.poolcheck.audit.results.ExitCode;
import dev.poolcheck.audit.results.Finding;
import dev.poolcheck.audit.results.Recipe;
import dev.poolcheck.audit.results.ResultFiles;
import dev.poolcheck.audit.results.SavedFinding;
import dev.poolcheck.audit.run.EnvironmentDetector;
import dev.poolcheck.audit.run.InvalidInputException;
import dev.poolcheck.audit.run.Listener;
import dev.poolcheck.audit.run.MaskedOutput;
import dev.poolcheck.audit.run.TempDirectory;
import dev.poolcheck.audit.subject.ResolvedSubject;
import dev.poolcheck.audit.subject.SubjectSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Replays a saved finding on the current code, with the engine that found it. */
public final class ReplayRunner {
  private ReplayRunner() {}

  /**
   * Returns {@link ExitCode#FINDING} if the finding showed again.
   *
   * @param jvmArgs JVM options that supply masked credentials, or add to the finding's
   * @throws InvalidInputException if a credential is masked in {@code file} and absent from {@code
   *     jvmArgs}
   * @throws IOException if the file cannot be read, or the engine fails
   */
  public static int replayFile(Path file, List<String> jvmArgs, Listener listener)
      throws IOException, InterruptedException {
    SavedFinding saved = ResultFiles.readFinding(file);
    if (saved.finding().engine() == Engine.LINCHECK && !jvmArgs.isEmpty()) {
      throw new InvalidInputException("--jvm-arg does not apply to a Lincheck finding: " + file);
    }
    Recipe savedRecipe = saved.finding().recipe();
    Recipe recipe =
        savedRecipe.withJvmArgs(ReplayJvmArgs.combineOptions(savedRecipe.jvmArgs(), jvmArgs));
    ResolvedSubject.rejectMaskedCredentials(recipe);
    return MaskedOutput.runMasked(
        Stream.concat(savedRecipe.jvmArgs().stream(), jvmArgs.stream()).toList(),
        listener,
        maskingListener -> replayFinding(saved, file, recipe, maskingListener));
  }

  private static int replayFinding(SavedFinding saved, Path file, Recipe recipe, Listener listener)
      throws IOException, InterruptedException {
    Finding finding = saved.finding();
    try (var tempDirectory = new TempDirectory()) {
      ResolvedSubject subject =
          resolveSubject(reloadSource(recipe, listener), tempDirectory.getPath());
      List<String> changes = listCodeChanges(saved.environment(), subject.computeHashes());
      if (!changes.isEmpty()) {
        listener.note("The code differs from the finding's: " + String.join(", ", changes) + ".");
      }
      var replayer = new EngineReplayer(finding, file, subject, tempDirectory.getPath(), listener);
      Optional<Finding> reproduced = replayWithEngine(replayer, finding);
      reproduced.ifPresent(found -> listener.found(found, file));
      if (finding.witness().scenario() != null && (reproduced.isEmpty() || !changes.isEmpty())) {
        listener.note("To search this scenario at length: " + formatRecheckCommand(recipe, file));
      }
      return reproduced.isPresent() ? ExitCode.FINDING : ExitCode.CLEAN;
    }
  }

  private static Optional<Finding> replayWithEngine(EngineReplayer replayer, Finding finding)
      throws IOException, InterruptedException {
    if (finding.engine() == Engine.JCSTRESS) {
      return finding.witness().test() == null
          ? replayer.replayStressScenario()
          : replayer.replayStressTest();
    }
    return finding.engine() == Engine.LINCHECK
        ? replayer.replayLincheckCase()
        : replayer.replaySchedule();
  }

  private static ResolvedSubject resolveSubject(Recipe recipe, Path tempDirectory)
      throws IOException, InterruptedException {
    try {
      return ResolvedSubject.resolveRecipe(recipe, tempDirectory);
    } catch (InvalidInputException e) {
      throw new InvalidInputException(
          "cannot build the finding's subject, whose paths are relative to its audit's directory: "
              + e.getMessage());
    }
  }

  /** Reads the subject's source file again, or uses the saved text if the file does not exist. */
  private static Recipe reloadSource(Recipe saved, Listener listener) throws IOException {
    if (saved.kind() != Recipe.Kind.FILE) {
      return saved;
    }
    Path file = Path.of(saved.value());
    if (!Files.exists(file) && saved.source() != null) {
      if (CredentialMasker.containsMask(saved.source())) {
        throw new InvalidInputException(
            file + ": no such file, and a URL credential is masked in the finding's copy of it");
      }
      listener.note("There is no " + file + " here, so this uses the finding's copy of it.");
      return saved;
    }
    return new Recipe(
        saved.kind(),
        saved.value(),
        SubjectSource.readText(file),
        saved.dependencies(),
        saved.classPath(),
        saved.jvmArgs(),
        saved.traits());
  }

  private static List<String> listCodeChanges(
      Environment savedEnvironment, Map<String, String> now) {
    Stream<String> files =
        Stream.concat(savedEnvironment.jarHashes().keySet().stream(), now.keySet().stream())
            .distinct()
            .filter(name -> !Objects.equals(savedEnvironment.jarHashes().get(name), now.get(name)));
    Stream<String> jdk =
        Stream.of(savedEnvironment.jdk())
            .filter(old -> !old.equals(EnvironmentDetector.getJdkName()))
            .map(old -> "the JDK (" + EnvironmentDetector.getJdkName() + ", not " + old + ")");
    return Stream.concat(files, jdk).toList();
  }

  private static String formatRecheckCommand(Recipe recipe, Path file) {
    List<String> arguments = new ArrayList<>();
    if (recipe.kind() == Recipe.Kind.EXPRESSION) {
      arguments.add("--expr");
    }
    arguments.add(recipe.value());
    recipe.dependencies().forEach(value -> arguments.addAll(List.of("--dep", value)));
    recipe.classPath().forEach(value -> arguments.addAll(List.of("--class-path", value)));
    recipe.jvmArgs().forEach(value -> arguments.add("--jvm-arg=" + value));
    recipe.traits().forEach(value -> arguments.addAll(List.of("--trait", value)));
    arguments.addAll(List.of("--scenario", file.toString()));
    return ShellCommandFormatter.formatCommand(
        "audit", arguments.stream().map(CredentialMasker::maskArgument).toList());
  }
}
