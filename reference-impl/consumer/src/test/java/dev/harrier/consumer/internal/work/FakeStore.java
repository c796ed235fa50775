package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.DoNotRetryException;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.inbox.MessageBatch;
import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.inbox.StagingStore;
import dev.harrier.consumer.internal.inbox.TransactionalStore;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** An inbox in memory, whose handler chooses each outcome. */
public final class FakeStore
    implements StagingStore<FakeStore.Script>, TransactionalStore<FakeStore.Script> {
  /** The ids that were committed, in order. */
  public final List<String> applied = new CopyOnWriteArrayList<>();

  /** Each call of a handler. */
  public final List<String> handled = new CopyOnWriteArrayList<>();

  public final AtomicInteger watches = new AtomicInteger();
  public volatile boolean closed;

  final List<List<String>> commits = new CopyOnWriteArrayList<>();
  final List<String> reserved = new CopyOnWriteArrayList<>();
  final AtomicInteger pauses = new AtomicInteger();
  volatile boolean needsId = true;
  volatile boolean reserves;
  volatile int groupSize = 1;
  volatile Consumer<MessageBatch> onGroup = group -> {};
  volatile Runnable beforeLook = () -> {};
  public volatile Runnable beforeCommit = () -> {};
  public volatile Runnable afterCommit = () -> {};

  /** A handler. */
  public interface Script {
    Outcome run(Message message) throws Exception;
  }

  public Outcome stage(Message message) {
    return new Outcome.Staged(this, message.id(), List.of());
  }

  public static void fail() {
    throw new UnavailableException("the store is down");
  }

  @Override
  public Outcome process(Script handler, Message message, HandlerTimer timer) throws Exception {
    Outcome outcome =
        timer.time(
            () -> {
              handled.add(message.id());
              return handler.run(message);
            });
    return !reserves
        ? outcome
        : new Outcome.Uncommitted() {
          @Override
          public boolean canBeginNext() {
            return true;
          }

          @Override
          public Outcome commit(String nextId) {
            reserved.add(nextId == null ? "nothing" : nextId);
            beforeCommit.run();
            return outcome;
          }
        };
  }

  /** Refuses the ids that begin with {@code refused}. */
  @Override
  public List<Outcome> commit(List<Outcome.Staged> batch) {
    commits.add(batch.stream().map(Outcome.Staged::id).toList());
    beforeCommit.run();
    List<Outcome> outcomes = batch.stream().map(staged -> apply(staged.id())).toList();
    afterCommit.run();
    return outcomes;
  }

  private Outcome apply(String id) {
    if (id.startsWith("refused")) {
      return new Outcome.Failed(new DoNotRetryException("a wrong type"));
    }
    if (applied.contains(id)) {
      return Outcome.Plain.DUPLICATE;
    }
    applied.add(id);
    return Outcome.Plain.APPLIED;
  }

  @Override
  public boolean isRecorded(String id) {
    beforeLook.run();
    return applied.contains(id);
  }

  @Override
  public boolean keepsRecords() {
    return needsId;
  }

  @Override
  public int batchSize() {
    return groupSize;
  }

  @Override
  public void processBatch(Script handler, MessageBatch group) {
    onGroup.accept(group);
  }

  @Override
  public void releaseConnection() {
    pauses.incrementAndGet();
  }

  @Override
  public void cutSlowBatches() {
    watches.incrementAndGet();
  }

  @Override
  public void close() {
    closed = true;
  }
}
