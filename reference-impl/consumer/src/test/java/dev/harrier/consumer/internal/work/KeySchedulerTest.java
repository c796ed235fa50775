package dev.harrier.consumer.internal.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class KeySchedulerTest {
  private record Item(String key, long sequence, boolean exclusive) implements KeyScheduler.Item {}

  /** States the rule over plain lists, with none of the scheduler's bookkeeping. */
  private static final class Model {
    final List<Item> unfinished = new ArrayList<>();
    final Set<Item> started = new HashSet<>();
    final Set<Item> paused = new HashSet<>();
    final List<String> calls = new ArrayList<>();
    boolean oneAtATime;

    Item head(String key) {
      return unfinished.stream().filter(item -> item.key().equals(key)).findFirst().orElseThrow();
    }

    boolean isHeldBack(Item item) {
      Item head = head(item.key());
      return paused.contains(head) || (!started.contains(head) && calls.contains(item.key()));
    }

    Optional<Item> next() {
      boolean closed = oneAtATime || started.stream().anyMatch(Item::exclusive);
      return unfinished.stream()
          .filter(item -> head(item.key()).equals(item))
          .filter(item -> !started.contains(item) && !isHeldBack(item))
          .findFirst()
          .filter(item -> started.isEmpty() || !(closed || item.exclusive()));
    }
  }

  /** Reports come for any message at any time, also for those of a channel that is gone. */
  @Property(seed = "1", tries = 150)
  void exactlyTheMessagesThatMayStartDoAndAllFinishInTheEnd(@ForAll long seed) {
    Random random = new Random(seed);
    KeyScheduler<Item> scheduler = new KeyScheduler<>();
    Model model = new Model();
    List<Item> all = new ArrayList<>();
    int keys = 1 + random.nextInt(6);
    for (int step = 0; step < 200; step++) {
      int action = random.nextInt(100);
      List<Item> among = random.nextInt(5) == 0 ? all : model.unfinished;
      Item some = among.isEmpty() ? null : among.get(random.nextInt(among.size()));
      if (some != null && model.unfinished.contains(some) && random.nextInt(4) > 0) {
        some = model.head(some.key());
      }
      if (action < 25 || some == null) {
        Item item = new Item("k" + random.nextInt(keys), step, random.nextInt(10) == 0);
        all.add(item);
        model.unfinished.add(item);
        scheduler.add(item);
      } else if (action < 55) {
        scheduler.finish(some);
        if (model.started.remove(some)) {
          model.unfinished.remove(some);
        }
      } else if (action < 65) {
        assertThat(scheduler.pause(some))
            .isEqualTo(model.started.remove(some) && model.paused.add(some));
      } else if (action < 77) {
        scheduler.resume(some);
        model.paused.remove(some);
      } else if (action < 85 && model.started.contains(some)) {
        scheduler.callBegan(some.key());
        model.calls.add(some.key());
      } else if (action < 95 && !model.calls.isEmpty()) {
        scheduler.callEnded(model.calls.remove(random.nextInt(model.calls.size())));
      } else if (action == 95 || action == 96) {
        model.oneAtATime = !model.oneAtATime;
        scheduler.oneAtATime(model.oneAtATime);
      } else if (action > 97) {
        model.unfinished.removeAll(model.started);
        assertThat(scheduler.clear()).containsExactlyInAnyOrderElementsOf(model.unfinished);
        List.of(model.unfinished, model.started, model.paused).forEach(items -> items.clear());
      }
      startAll(scheduler, model);
    }

    model.calls.forEach(scheduler::callEnded);
    model.calls.clear();
    model.paused.forEach(scheduler::resume);
    model.paused.clear();
    for (startAll(scheduler, model); !model.started.isEmpty(); startAll(scheduler, model)) {
      model.started.forEach(scheduler::finish);
      model.unfinished.removeAll(model.started);
      model.started.clear();
    }
    assertThat(model.unfinished).isEmpty();
    assertThat(scheduler.heads()).isEmpty();
  }

  private static void startAll(KeyScheduler<Item> scheduler, Model model) {
    for (Optional<Item> next = model.next(); next.isPresent(); next = model.next()) {
      assertThat(scheduler.poll()).isSameAs(next.get());
      model.started.add(next.get());
    }
    assertThat(scheduler.poll()).isNull();
    assertThat(scheduler.heldBack())
        .isEqualTo(model.unfinished.stream().filter(model::isHeldBack).count());
  }
}
