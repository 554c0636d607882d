package dev.poolcheck.audit.fork;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A forked JVM's response to one {@link ForkRequest}.
 *
 * @param stackTrace the stack trace, if the request threw
 * @param isJvmUnusable whether the JVM must be replaced before the next request
 */
record ForkResponse(@Nullable Object result, @Nullable String stackTrace, boolean isJvmUnusable)
    implements Serializable {}
