package dev.poolcheck.audit.explore;

import dev.poolcheck.audit.results.Counterexample;
import dev.poolcheck.audit.results.Diagnosis;
import dev.poolcheck.explorer.trace.SubjectMethod;
import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One recorded schedule.
 *
 * @param diagnosis absent if the schedule did not show the symptom
 * @param subjectMethods the methods of the code under test in which a traced event occurred
 * @param divergence where the execution first left the requested schedule, if it did
 */
public record TraceResult(
    Counterexample counterexample,
    @Nullable Diagnosis diagnosis,
    Set<SubjectMethod> subjectMethods,
    @Nullable String divergence)
    implements Serializable {}
