package dev.poolcheck.patcher;

/** The prefix of a flaw's id, which identifies the pool that its patch applies to. */
public enum FlawIdPrefix {
  CNT("dev.poolcheck.pool.counting", "CountingSubject"),
  PILL("dev.poolcheck.pool.pill", "PillSubject"),
  CTL("dev.poolcheck.pool", "WorkerPoolSubject");

  /** The package of the repaired pools' Subjects. */
  public static final String SUBJECT_PACKAGE = "dev.poolcheck.flaws.repaired";

  private final String poolPackage;
  private final String subjectName;

  FlawIdPrefix(String poolPackage, String subjectName) {
    this.poolPackage = poolPackage;
    this.subjectName = subjectName;
  }

  /** Returns the repaired pool's package name. */
  public String getPoolPackage() {
    return poolPackage;
  }

  /** Returns the Subject's simple name, which the repaired pool and its patched copies share. */
  public String getSubjectName() {
    return subjectName;
  }
}
