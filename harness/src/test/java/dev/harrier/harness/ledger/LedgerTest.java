package dev.harrier.harness.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LedgerTest {
  /** Writes random entries, and returns the calls that a replay must make. */
  private static List<String> fill(Ledgers ledger, long seed, int entries) {
    Random random = new Random(seed);
    LedgerWriter out = ledger.write();
    List<String> calls = new ArrayList<>();
    for (int i = 0; i < entries; i++) {
      ledger.waitMillis(random.nextInt(3) == 0 ? random.nextInt(100_000) : 0);
      long at = out.nowMicros();
      long then = at - random.nextInt(1_000_000);
      int id = random.nextBoolean() ? i : random.nextInt(Integer.MAX_VALUE);
      int n = random.nextInt(1_000);
      switch (random.nextInt(10)) {
        case 0 -> {
          out.sent(id, MessageKind.values()[n % 3], then);
          calls.add("sent" + List.of(at, id, MessageKind.values()[n % 3], then));
        }
        case 1 -> {
          out.answered(id, Answer.values()[n % 3]);
          calls.add("answered" + List.of(at, id, Answer.values()[n % 3]));
        }
        case 2 -> {
          out.delivered(id, n, n % 2 == 0);
          calls.add("delivered" + List.of(at, id, n, n % 2 == 0));
        }
        case 3 -> {
          out.settled(id, n, Settlement.values()[n % 6], then);
          calls.add("settled" + List.of(at, id, n, Settlement.values()[n % 6], then));
        }
        case 4 -> {
          out.effect(id, n % 16, n);
          calls.add("effect" + List.of(at, id, n % 16, n));
        }
        case 6 -> {
          out.exempt(id, n % 16);
          calls.add("exempt" + List.of(at, id, n % 16));
        }
        case 7 -> {
          out.wrong(id, n % 16);
          calls.add("wrong" + List.of(at, id, n % 16));
        }
        case 8 -> {
          out.keyed(id, n, n % 7);
          calls.add("keyed" + List.of(at, id, n, n % 7));
        }
        case 5 -> {
          out.found(id, n, Place.values()[n % 3]);
          calls.add("found" + List.of(at, id, n, Place.values()[n % 3]));
        }
        default -> {
          Event note = new Event.Note("é\n".repeat(n % 100 == 0 ? 40_000 : 1));
          out.event(note);
          calls.add("event" + List.of(at, note));
        }
      }
      if (n % 50 == 0) {
        out.flush();
      }
    }
    return calls;
  }

  private static List<String> replay(byte[] stored) {
    List<String> calls = new ArrayList<>();
    Object visitor =
        Proxy.newProxyInstance(
            Visitor.class.getClassLoader(),
            new Class<?>[] {Visitor.class},
            (proxy, method, arguments) -> calls.add(method.getName() + List.of(arguments)));
    return Ledgers.opened(
        stored,
        ledger -> {
          ledger.replay((Visitor) visitor);
          return calls;
        });
  }

  @Property(tries = 30, seed = "1")
  void replaysWhatWasWritten(@ForAll long seed) {
    Ledgers ledger = new Ledgers(true, Map.of());
    List<String> written = fill(ledger, seed, 1_000);

    assertThat(replay(ledger.bytes())).isEqualTo(written);
  }

  @Property(tries = 60, seed = "2")
  void aCutOrAFlippedBitCostsTheEndAndInventsNothing(@ForAll long seed, @ForAll boolean cut) {
    Ledgers ledger = new Ledgers(true, Map.of());
    int headerBytes = ledger.bytes().length;
    List<String> written = fill(ledger, seed, 300);
    byte[] stored = ledger.bytes();
    int where = headerBytes + new Random(seed).nextInt(stored.length - headerBytes);
    stored[where] ^= 0x10;

    List<String> read = replay(cut ? Arrays.copyOf(stored, where) : stored);

    assertThat(read).hasSizeLessThan(written.size()).isEqualTo(written.subList(0, read.size()));
  }

  @Test
  void afterAFailedWriteNothingMoreIsStored() throws IOException {
    AtomicBoolean full = new AtomicBoolean();
    ByteArrayOutputStream disk = new ByteArrayOutputStream();
    OutputStream out =
        new OutputStream() {
          @Override
          public void write(int next) throws IOException {
            if (full.get()) {
              throw new IOException("No space left on device");
            }
            disk.write(next);
          }
        };
    LedgerWriter writer = new LedgerWriter(out, Ledgers.header(true, Map.of()), () -> 0);
    full.set(true);
    writer.effect(1, 1);
    writer.flush();
    full.set(false);
    writer.close();

    assertThat(writer.failure()).get().asString().contains("No space");
    assertThat(replay(disk.toByteArray())).isEmpty();
  }

  @Test
  void refusesOtherFilesAndNewerFormats() {
    byte[] newer = new Ledgers(true, Map.of()).bytes();
    newer[7] = 4;

    assertThatThrownBy(() -> replay(newer)).hasMessageContaining("format 4");
    assertThatThrownBy(() -> replay(new byte[3])).hasMessageContaining("not a Harrier ledger");
  }
}
