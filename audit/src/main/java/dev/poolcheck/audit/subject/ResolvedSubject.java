package dev.poolcheck.audit.subject;

import dev.poolcheck.Trait;
import dev.poolcheck.audit.report.text.ShellCommandFormatter;
import dev.poolcheck.audit.results.CredentialMasker;
import dev.poolcheck.audit.results.Recipe;
import dev.poolcheck.audit.run.InvalidInputException;
import dev.poolcheck.audit.run.NameLookup;
import dev.poolcheck.contract.load.SubjectSpec;
import dev.poolcheck.explorer.Explorer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A subject that any engine can load.
 *
 * @param name the display name
 * @param classPath the code under test
 * @param source its text, if poolcheck compiled it
 */
public record ResolvedSubject(
    String name,
    Recipe recipe,
    SubjectSpec spec,
    List<Path> classPath,
    List<SubjectSource> source) {

  private static final List<BuiltInPools> BUILT_IN_POOLS =
      ServiceLoader.load(BuiltInPools.class, BuiltInPools.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  /** Returns the subject {@code className} from poolcheck's own class path. */
  public static ResolvedSubject ofBuiltIn(String name, String className) {
    return new ResolvedSubject(
        name,
        Recipe.ofClass(className),
        SubjectSpec.builtIn(className),
        getBuiltInClassPath(),
        List.of());
  }

  /**
   * Resolves the dependencies of {@code recipe}, and compiles its source into {@code
   * tempDirectory}.
   */
  public static ResolvedSubject resolveRecipe(Recipe recipe, Path tempDirectory)
      throws IOException, InterruptedException {
    Explorer.requireSupportedJdk(); // Before Maven is forked to resolve dependencies.
    rejectMaskedCredentials(recipe);
    Set<Trait> traits =
        recipe.traits().stream()
            .map(name -> NameLookup.findByName("trait", name, List.of(Trait.values()), Trait::name))
            .collect(Collectors.toSet());
    List<Path> libraries = new ArrayList<>(ClassPath.expandEntries(recipe.classPath()));
    libraries.addAll(MavenResolver.resolveJars(recipe.dependencies(), tempDirectory));
    List<String> classPathEntries =
        new ArrayList<>(libraries.stream().map(Path::toString).toList());
    String value = recipe.value();
    if (recipe.kind() == Recipe.Kind.CLASS) {
      return new ResolvedSubject(
          value.substring(value.lastIndexOf('.') + 1),
          recipe,
          new SubjectSpec(value, classPathEntries, traits),
          libraries.isEmpty() ? getBuiltInClassPath() : libraries,
          List.of());
    }
    // Checked here, because SubjectCompiler cannot be loaded without the jdk.compiler module.
    if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
      throw new InvalidInputException("this Java runtime has no compiler; set JAVA_HOME to a JDK");
    }
    boolean isFile = recipe.kind() == Recipe.Kind.FILE;
    SubjectSource source =
        isFile
            ? readSourceFile(recipe)
            : NestingLimit.callWithCompilerStack(() -> SubjectSource.ofExpression(value));
    Path classes = tempDirectory.resolve("classes");
    String className =
        NestingLimit.callWithCompilerStack(
            () -> SubjectCompiler.compileSubject(source, libraries, classes));
    classPathEntries.add(0, classes.toString());
    return new ResolvedSubject(
        isFile
            ? className.substring(className.lastIndexOf('.') + 1)
            : CredentialMasker.maskUrls(value.strip()),
        recipe,
        new SubjectSpec(className, classPathEntries, traits),
        libraries,
        List.of(source));
  }

  /** Returns the digests of the code under test, by file name. */
  public Map<String, String> computeHashes() throws IOException {
    Map<String, String> hashes = Hashes.hashEntries(classPath);
    source.forEach(file -> hashes.put(file.fileName(), Hashes.hashText(file.text())));
    return hashes;
  }

  /** Returns the available source text, by file name. */
  public Map<String, String> getSourceTexts() {
    Map<String, String> files = new TreeMap<>();
    if (spec.classPath().isEmpty()) {
      BUILT_IN_POOLS.forEach(pools -> files.putAll(pools.getSourceTexts(spec.className())));
    }
    source.forEach(file -> files.put(file.fileName(), file.text()));
    return files;
  }

  /**
   * Rejects a recipe that still has the masks of a finding file or printed command, because the
   * subject would behave differently with them.
   */
  public static void rejectMaskedCredentials(Recipe recipe) {
    List<String> maskedOptions =
        recipe.jvmArgs().stream().filter(CredentialMasker::containsMask).toList();
    if (!maskedOptions.isEmpty()) {
      throw new InvalidInputException(
          "a credential is masked; supply its value in place of %s: %s"
              .formatted(
                  CredentialMasker.MASK,
                  maskedOptions.stream()
                      .map(
                          option ->
                              ShellCommandFormatter.quoteArgument(
                                  "--jvm-arg=" + CredentialMasker.maskArgument(option)))
                      .collect(Collectors.joining(" "))));
    }
    if (recipe.kind() == Recipe.Kind.EXPRESSION && CredentialMasker.containsMask(recipe.value())) {
      throw new InvalidInputException(
          "a URL credential in the expression is masked; run audit --expr with its value in place of "
              + CredentialMasker.MASK
              + ", and with --scenario to search a finding's scenario");
    }
  }

  private static SubjectSource readSourceFile(Recipe recipe) throws IOException {
    Path file = Path.of(recipe.value());
    String text = recipe.source();
    return new SubjectSource(
        String.valueOf(file.getFileName()), text == null ? SubjectSource.readText(file) : text);
  }

  private static List<Path> getBuiltInClassPath() {
    return BUILT_IN_POOLS.stream().flatMap(pools -> pools.getClassPath().stream()).toList();
  }
}
