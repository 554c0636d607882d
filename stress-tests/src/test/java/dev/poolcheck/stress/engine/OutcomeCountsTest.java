package dev.poolcheck.stress.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcheck.stress.pools.Pill05WaitUnderLock;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openjdk.jcstress.Options;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.TestInfo;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.runners.TestConfig;
import org.openjdk.jcstress.infra.runners.TestList;
import org.openjdk.jcstress.os.AffinityMode;
import org.openjdk.jcstress.os.NodeType;
import org.openjdk.jcstress.os.SchedulingClass;
import org.openjdk.jcstress.vm.CompileMode;

class OutcomeCountsTest {
  @ParameterizedTest
  @EnumSource(names = "NORMAL", mode = EnumSource.Mode.EXCLUDE)
  void abnormalForkStatusIsFailure(Status status) {
    TestResult fork = new TestResult(status);
    fork.addMessage("the cause");

    assertThat(ForkResultCounter.addForkResult(OutcomeCounts.NONE, fork).failure())
        .contains(status.name(), "the cause");
  }

  @Test
  void reachedCountExcludesUndecidedAndUnreachedSamples() throws IOException {
    Options options = new Options(new String[0]);
    options.parse();
    TestInfo test = TestList.getInfo(Pill05WaitUnderLock.Repaired.class.getCanonicalName());
    TestResult fork = new TestResult(Status.NORMAL);
    fork.setConfig(
        new TestConfig(
            options,
            test,
            0,
            List.of(),
            CompileMode.UNIFIED,
            new SchedulingClass(AffinityMode.NONE, 1, NodeType.PACKAGE)));
    Map.of("STUCK", 1, "TERMINATED", 20, "UNDECIDED", 300, "NOT_REACHED", 4000)
        .forEach(fork::addState);

    OutcomeCounts counts = ForkResultCounter.addForkResult(OutcomeCounts.NONE, fork);

    assertThat(counts.getSampleCount()).isEqualTo(4321);
    assertThat(counts.reachedCount()).isEqualTo(21);
    assertThat(counts.forbiddenCount()).isEqualTo(1);
  }

  @Test
  void forkWithoutSamplesIsFailure() {
    assertThat(
            ForkResultCounter.addForkResult(OutcomeCounts.NONE, new TestResult(Status.NORMAL))
                .failure())
        .contains("no sample");
  }
}
