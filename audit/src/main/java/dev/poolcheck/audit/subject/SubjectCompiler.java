package dev.poolcheck.audit.subject;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import dev.poolcheck.Subject;
import dev.poolcheck.audit.run.InvalidInputException;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Compiles a subject's source with the running JDK's compiler. */
final class SubjectCompiler {
  private SubjectCompiler() {}

  /** Compiles the source into {@code classes}, and returns the name of its Subject. */
  static String compileSubject(SubjectSource source, List<Path> classPath, Path classes)
      throws IOException {
    String searchPath =
        Stream.concat(Stream.of(ClassPath.getCodeSource(Subject.class)), classPath.stream())
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
    String output = Files.createDirectories(classes).toString();
    var errorCollector = new ErrorCollector();
    JavacTask task = createTask(source, errorCollector, "-cp", searchPath, "-d", output);
    NestingLimit.parseWithinLimit(task, source);
    List<TypeElement> types = new ArrayList<>(ElementFilter.typesIn(task.analyze()));
    errorCollector.failOnError(source);
    List<String> subjects = findSubjectClasses(types, task);
    if (subjects.isEmpty()) {
      throw new InvalidInputException(
          "no class in "
              + source.fileName()
              + " implements dev.poolcheck.Subject. To audit a pool's own class, compile it and give --expr 'new MyPool(max)' --class-path CLASSES");
    }
    task.generate();
    errorCollector.failOnError(source);
    String fileClassPattern =
        "(.*\\.)?\\Q" + source.fileName().replaceFirst("(?i)\\.java$", "") + "\\E";
    List<String> matching =
        subjects.stream().filter(name -> name.matches(fileClassPattern)).toList();
    if (matching.isEmpty() && subjects.size() > 1) {
      throw new InvalidInputException(
          source.fileName() + " contains more than one subject: " + subjects);
    }
    return (matching.isEmpty() ? subjects : matching).get(0);
  }

  /** Returns the identifiers in {@code source}, except member names after a dot. */
  static Set<String> findIdentifiers(SubjectSource source) throws IOException {
    Set<String> names = new TreeSet<>();
    for (CompilationUnitTree unit :
        NestingLimit.parseWithinLimit(createTask(source, new ErrorCollector()), source)) {
      new TreeScanner<@Nullable Void, Set<String>>() {
        @Override
        public @Nullable Void visitIdentifier(IdentifierTree identifier, Set<String> found) {
          found.add(identifier.getName().toString());
          return null;
        }
      }.scan(unit, names);
    }
    return names;
  }

  private static List<String> findSubjectClasses(List<TypeElement> types, JavacTask task) {
    TypeMirror subject = task.getElements().getTypeElement(Subject.class.getName()).asType();
    return types.stream()
        .flatMap(
            type -> Stream.<Element>concat(Stream.of(type), type.getEnclosedElements().stream()))
        .filter(element -> element.getKind().isClass())
        .filter(type -> !type.getModifiers().contains(Modifier.ABSTRACT))
        .filter(type -> task.getTypes().isSubtype(task.getTypes().erasure(type.asType()), subject))
        .map(type -> task.getElements().getBinaryName((TypeElement) type).toString())
        .distinct()
        .toList();
  }

  private static JavacTask createTask(
      SubjectSource source, ErrorCollector errorCollector, String... options) {
    JavaFileObject file =
        new SimpleJavaFileObject(URI.create("string:///Subject.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return source.text();
          }

          @Override
          public String getName() {
            return source.fileName();
          }

          @Override
          public URI toUri() {
            return new File(source.fileName()).toURI();
          }

          /** As with {@code java File.java}, a public class need not be named after its file. */
          @Override
          public boolean isNameCompatible(String simpleName, Kind kind) {
            return kind == Kind.SOURCE && !simpleName.endsWith("-info");
          }
        };
    List<String> allOptions =
        new ArrayList<>(List.of("-g", "-proc:none", "-nowarn", "-sourcepath", ""));
    allOptions.addAll(List.of(options));
    return (JavacTask)
        ToolProvider.getSystemJavaCompiler()
            .getTask(new StringWriter(), null, errorCollector, allOptions, null, List.of(file));
  }

  /** Collects the compiler's first 10 error messages. */
  private static final class ErrorCollector implements DiagnosticListener<JavaFileObject> {
    private final List<String> errors = new ArrayList<>();
    private boolean hasUnresolvedName;

    @Override
    public void report(Diagnostic<? extends JavaFileObject> diagnostic) {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR && errors.size() < 10) {
        errors.add(diagnostic.toString());
        hasUnresolvedName |=
            String.valueOf(diagnostic.getCode()).matches(".*(cant.resolve|doesnt.exist).*");
      }
    }

    void failOnError(SubjectSource source) {
      if (!errors.isEmpty()) {
        String hint =
            "\nOther classes must be compiled already, and named by --class-path or --dep.";
        throw new InvalidInputException(
            source.fileName()
                + " does not compile:\n"
                + String.join("\n", errors)
                + (hasUnresolvedName ? hint : ""));
      }
    }
  }
}
