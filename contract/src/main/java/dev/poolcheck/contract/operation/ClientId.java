package dev.poolcheck.contract.operation;

/** A thread that uses the pool. */
public enum ClientId {
  A,
  B,
  C
}
