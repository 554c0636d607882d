package dev.poolcheck.contract.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import dev.poolcheck.Trait;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SubjectSpecTest {
  private final ClassLoader originalContextLoader = Thread.currentThread().getContextClassLoader();

  static final class DirectExecutorSubject implements Subject {
    @Override
    public Executor create(Settings settings) {
      return Runnable::run;
    }

    @Override
    public Set<Trait> traits() {
      return Set.of(Trait.RUNS_IN_CALLER);
    }
  }

  @AfterEach
  void restoreContextLoader() {
    Thread.currentThread().setContextClassLoader(originalContextLoader);
  }

  @Test
  void loadSubjectIsolatesSubjectFromHarnessClasses() throws Exception {
    Path classDirectory =
        Path.of(
            DirectExecutorSubject.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
    Subject subject =
        new SubjectSpec(
                DirectExecutorSubject.class.getName(), List.of(classDirectory.toString()), Set.of())
            .loadSubject();

    assertThat(subject.getClass())
        .hasToString(DirectExecutorSubject.class.toString())
        .isNotEqualTo(DirectExecutorSubject.class);
    for (Class<?> harnessClass : List.of(Test.class, SubjectSpec.class)) {
      assertThatThrownBy(
              () -> subject.getClass().getClassLoader().loadClass(harnessClass.getName()))
          .isInstanceOf(ClassNotFoundException.class);
    }
  }

  @Test
  void loadSubjectMergesAddedAndDeclaredTraits() {
    var spec =
        new SubjectSpec(
            DirectExecutorSubject.class.getName(), List.of(), Set.of(Trait.SHARES_THREADS));

    assertThat(spec.loadSubject().traits())
        .containsOnly(Trait.RUNS_IN_CALLER, Trait.SHARES_THREADS);
  }

  @Test
  void loadSubjectNamesMissingOrInvalidClass() {
    assertThatThrownBy(() -> SubjectSpec.builtIn("no.Such").loadSubject())
        .hasMessage("no class no.Such on the class path");
    assertThatThrownBy(() -> SubjectSpec.builtIn("java.lang.String").loadSubject())
        .hasMessage("java.lang.String does not implement dev.poolcheck.Subject");
  }
}
