package dev.poolcheck.contract.history;

/** Identifies one accessor of {@code Settings}. */
public enum SettingKey {
  CORE("core"),
  MAX("max"),
  KEEP_ALIVE("keepAlive"),
  QUEUE_CAPACITY("queueCapacity"),
  THREADS("threads"),
  REJECTION("rejection");

  private final String accessorName;

  SettingKey(String accessorName) {
    this.accessorName = accessorName;
  }

  /** Returns the name of the method in {@code Settings}. */
  public String getAccessorName() {
    return accessorName;
  }
}
