package dev.poolcheck.lincheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.VariantKind;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ModelChecksTest {
  @Test
  void caseNamesAreUnique() {
    assertThat(ModelChecks.all()).extracting(ModelCheck::name).doesNotHaveDuplicates();
  }

  @Test
  void everyComponentFlawHasFlawedAndRepairedCase() {
    assertThat(Catalog.getFlaws())
        .filteredOn(flaw -> flaw.part().isPresent())
        .isNotEmpty()
        .allSatisfy(
            flaw ->
                assertThat(ModelChecks.all())
                    .filteredOn(
                        lincheckCase -> lincheckCase.getFlawId().equals(Optional.of(flaw.id())))
                    .allMatch(
                        lincheckCase ->
                            lincheckCase.getComponent().equals(flaw.part())
                                && lincheckCase.getRule().isEmpty())
                    .extracting(ModelCheck::getVariantKind)
                    .containsExactly(VariantKind.FLAWED, VariantKind.REPAIRED));
  }

  @Test
  void getByNameRejectsUnknownName() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ModelChecks.getByName("nothing"))
        .withMessageContaining("nothing");
  }

  @Test
  void runRejectsDepthZero() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ModelChecker.run(ModelChecks.all().get(0), 0))
        .withMessageContaining("depth");
  }
}
