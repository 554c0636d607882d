package dev.poolcheck.contract.operation;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every operation that a scenario can contain. */
public final class OperationRegistry {
  private static final List<Operation> ALL =
      Stream.<List<? extends Operation>>of(
              createForEachTaskKind(Execute::new),
              createForEachTaskKind(Submit::new),
              createForEachTaskKind(task -> new ScheduleTask(task, false)),
              createForEachTaskKind(task -> new ScheduleTask(task, true)),
              createForEachTaskKind(InvokeAll::new),
              createForEachTaskKind(InvokeAny::new),
              List.of(FutureGet.values()),
              List.of(FutureCancel.values()),
              List.of(Shutdown.values()),
              List.of(AwaitTermination.values()),
              List.of(new AwaitIdle()),
              List.of(StateQuery.values()),
              Arrays.stream(ClientId.values()).map(InterruptClient::new).toList(),
              List.of(ReleaseLatches.values()),
              List.of(Sleep.values()),
              List.of(ThreadFactoryFault.values()))
          .<Operation>flatMap(List::stream)
          .toList();

  private static final Map<String, Operation> BY_TEXT =
      ALL.stream()
          .collect(
              Collectors.toMap(
                  operation -> normalizeText(operation.toText()), operation -> operation));

  private OperationRegistry() {}

  public static List<Operation> getAllOperations() {
    return ALL;
  }

  /** Finds an operation by its {@code text}, ignoring case and repeated whitespace. */
  public static Optional<Operation> findByText(String text) {
    return Optional.ofNullable(BY_TEXT.get(normalizeText(text)));
  }

  private static String normalizeText(String text) {
    return text.strip().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT);
  }

  private static List<Operation> createForEachTaskKind(Function<TaskKind, Operation> factory) {
    return Arrays.stream(TaskKind.values()).map(factory).toList();
  }
}
