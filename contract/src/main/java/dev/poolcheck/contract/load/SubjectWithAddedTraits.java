package dev.poolcheck.contract.load;

import dev.poolcheck.Settings;
import dev.poolcheck.Subject;
import dev.poolcheck.Trait;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Executor;

/** A subject with more traits than its class declares. */
record SubjectWithAddedTraits(Subject subject, Set<Trait> addedTraits) implements Subject {
  @Override
  public Set<Trait> traits() {
    Set<Trait> allTraits = EnumSet.noneOf(Trait.class);
    allTraits.addAll(subject.traits());
    allTraits.addAll(addedTraits);
    return allTraits;
  }

  @Override
  public Executor create(Settings settings) throws Exception {
    return subject.create(settings);
  }

  @Override
  public void shutdown(Executor pool) throws Exception {
    subject.shutdown(pool);
  }

  @Override
  public void dispose(Executor pool) throws Exception {
    subject.dispose(pool);
  }

  @Override
  public int poolSize(Executor pool) throws Exception {
    return subject.poolSize(pool);
  }

  @Override
  public int queued(Executor pool) throws Exception {
    return subject.queued(pool);
  }

  @Override
  public void awaitIdle(Executor pool) throws Exception {
    subject.awaitIdle(pool);
  }
}
