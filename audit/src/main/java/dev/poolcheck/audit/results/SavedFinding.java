package dev.poolcheck.audit.results;

/** The content of a finding's file: enough to replay it, and to detect changed code. */
public record SavedFinding(int format, Environment environment, Finding finding) {}
