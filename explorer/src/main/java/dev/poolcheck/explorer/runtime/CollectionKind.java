package dev.poolcheck.explorer.runtime;

import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** How a call on an uninstrumented collection is scheduled. */
enum CollectionKind {
  /** Not such a collection. */
  NONE,
  /** The call counts as one plain access. */
  PLAIN,
  /** An iterator or a view of a plain collection. */
  PLAIN_VIEW,
  /** The call is always a scheduling point. */
  CONCURRENT,
  CONCURRENT_VIEW;

  private static final ClassValue<CollectionKind> KIND_BY_CLASS =
      new ClassValue<>() {
        @Override
        protected CollectionKind computeValue(Class<?> type) {
          return classifyType(type);
        }
      };

  static CollectionKind of(ManagedThread currentThread, Object receiver) {
    Hooks.enterIgnoredSection(currentThread);
    try {
      return KIND_BY_CLASS.get(receiver.getClass());
    } finally {
      Hooks.leaveIgnoredSection(currentThread);
    }
  }

  private static CollectionKind classifyType(Class<?> type) {
    String name = type.getName();
    if (ConcurrentHashMap.class.isAssignableFrom(type)
        || type == ConcurrentHashMap.KeySetView.class
        || name.equals("java.util.Collections$SetFromMap")) {
      return CONCURRENT;
    }
    if (type.getNestHost() == ConcurrentHashMap.class) {
      return CONCURRENT_VIEW;
    }
    boolean holdsElements =
        Collection.class.isAssignableFrom(type)
            || Map.class.isAssignableFrom(type)
            || Iterator.class.isAssignableFrom(type);
    if (!holdsElements
        || !type.getPackageName().equals("java.util")
        || name.startsWith("java.util.Immutable")) {
      return NONE;
    }
    return name.contains("$") ? PLAIN_VIEW : PLAIN;
  }
}
