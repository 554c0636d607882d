package dev.poolcheck.lincheck;

import java.util.List;

/**
 * The operations, sequential specification and scenarios for one type of object under test.
 *
 * @param name the rule id or the component name
 * @param wholePool whether {@code name} is a rule id
 * @param operationsClass the class with the {@code @Operation} methods
 * @param specificationClass a sequential implementation with the same methods
 * @param fixedScenarios scenarios that always run, smallest first, before the random ones
 * @param randomScenarioCount the number of scenarios that Lincheck generates
 */
record LincheckSpec(
    String name,
    boolean wholePool,
    Class<?> operationsClass,
    Class<?> specificationClass,
    List<FixedScenario> fixedScenarios,
    int randomScenarioCount) {}
