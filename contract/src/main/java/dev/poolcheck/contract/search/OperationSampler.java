package dev.poolcheck.contract.search;

import dev.poolcheck.contract.operation.Operation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/**
 * Samples the operations of one scenario. Each scenario raises the weight of a few operation types,
 * so that combinations of rare operations are more frequent than under independent sampling.
 */
final class OperationSampler {
  private static final int FAVOURED_TYPE_COUNT = 2;
  private static final int FAVOURED_WEIGHT_FACTOR = 6;

  private final SplittableRandom random;
  private final List<Operation> operations;
  private final Set<Class<?>> favouredTypes = new HashSet<>();
  private final List<Operation> sampledOperations = new ArrayList<>();

  OperationSampler(SplittableRandom random, List<Operation> operations) {
    this.random = random;
    this.operations = operations;
    List<Class<?>> types =
        operations.stream().<Class<?>>map(Operation::getClass).distinct().toList();
    for (int i = 0; i < FAVOURED_TYPE_COUNT; i++) {
      favouredTypes.add(types.get(random.nextInt(types.size())));
    }
  }

  Operation recordOperation(Operation operation) {
    sampledOperations.add(operation);
    return operation;
  }

  Operation sampleOperation(Predicate<Operation> filter) {
    List<Operation> candidates =
        operations.stream()
            .filter(filter)
            .filter(operation -> operation.isUsefulAfter(sampledOperations))
            .toList();
    int remainingWeight = random.nextInt(candidates.stream().mapToInt(this::getWeight).sum());
    int index = 0;
    while (remainingWeight >= getWeight(candidates.get(index))) {
      remainingWeight -= getWeight(candidates.get(index++));
    }
    return recordOperation(candidates.get(index));
  }

  private int getWeight(Operation operation) {
    return operation.getWeight()
        * (favouredTypes.contains(operation.getClass()) ? FAVOURED_WEIGHT_FACTOR : 1);
  }
}
