package dev.poolcheck.cli.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.audit.results.CheckResult;
import dev.poolcheck.audit.results.Engine;
import dev.poolcheck.audit.results.ResultFixtures;
import dev.poolcheck.audit.results.RunMetadata;
import dev.poolcheck.audit.results.VariantRole;
import dev.poolcheck.flaws.Catalog;
import dev.poolcheck.flaws.Flaw;
import dev.poolcheck.lincheck.ModelCheck;
import dev.poolcheck.lincheck.ModelChecks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShardingTest {
  @Test
  void eachFlawAndLincheckCaseIsAssignedToExactlyOneShard() {
    for (int count : List.of(1, 2, 7, Catalog.getFlaws().size())) {
      List<Flaw> flaws = new ArrayList<>();
      List<String> checks = new ArrayList<>();
      for (int index = 1; index <= count; index++) {
        FlawSelection selection = FlawSelection.of(List.of(), new RunMetadata.Shard(index, count));
        assertThat(selection.getShardFlaws().size() - Catalog.getFlaws().size() / count)
            .isBetween(0, 1);
        flaws.addAll(selection.getShardFlaws());
        for (ModelCheck lincheckCase : new LincheckChecks(null, selection).getShardCases()) {
          checks.add(lincheckCase.name());
          lincheckCase
              .getFlawId()
              .ifPresent(
                  id -> assertThat(selection.getShardFlaws()).extracting(Flaw::id).contains(id));
        }
      }
      assertThat(flaws).containsExactlyInAnyOrderElementsOf(Catalog.getFlaws());
      assertThat(checks)
          .containsExactlyInAnyOrderElementsOf(
              ModelChecks.all().stream().map(ModelCheck::name).toList());
    }
  }

  @Test
  void engineWithTrialsAndNoFoundFlawIsUnvalidated() {
    List<CheckResult> checks =
        List.of(
            ResultFixtures.createCheck(
                "flawed", ResultFixtures.RULE, Engine.EXPLORER, 1, "X-1", VariantRole.FLAWED),
            ResultFixtures.createCheck(
                "repaired", ResultFixtures.RULE, Engine.EXPLORER, 0, "X-1", VariantRole.REPAIRED),
            ResultFixtures.createCheck(
                "flawed", ResultFixtures.RULE, Engine.JCSTRESS, 0, "X-1", VariantRole.FLAWED),
            ResultFixtures.createCheck(
                "repaired", ResultFixtures.RULE, Engine.LINCHECK, 0, null, VariantRole.REPAIRED));

    assertThat(FallbackCanaryCheck.findUnvalidatedEngines(checks))
        .containsExactly(Engine.JCSTRESS, Engine.LINCHECK);
  }

  @Test
  void toGlobalIndexPartitionsIndexesAmongShards() {
    List<Long> items =
        Stream.of(1, 2, 3)
            .flatMap(
                index ->
                    LongStream.range(0, 4).mapToObj(new RunMetadata.Shard(index, 3)::toGlobalIndex))
            .toList();

    assertThat(items).containsExactlyInAnyOrderElementsOf(LongStream.range(0, 12).boxed().toList());
  }
}
