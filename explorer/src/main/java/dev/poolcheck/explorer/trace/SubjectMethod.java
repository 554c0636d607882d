package dev.poolcheck.explorer.trace;

import java.io.Serializable;

/**
 * A method of the code under test, which includes the JDK's pools.
 *
 * @param className the binary name of the declaring class
 */
public record SubjectMethod(String className, String methodName) implements Serializable {}
