package dev.poolcheck.benchmarks.detection;

/** The result of one search with one seed. */
record SearchResult(boolean isFound, long scheduleCount, long elapsedNanos) {
  static SearchResult parse(String text) {
    String[] fields = text.split(" ", -1);
    return new SearchResult(
        Boolean.parseBoolean(fields[0]), Long.parseLong(fields[1]), Long.parseLong(fields[2]));
  }

  String toText() {
    return isFound + " " + scheduleCount + " " + elapsedNanos;
  }
}
