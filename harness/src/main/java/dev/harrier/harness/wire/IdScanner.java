package dev.harrier.harness.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Finds the run's ids in the bytes of one connection, however those are split. */
final class IdScanner implements Consumer<ByteBuf> {
  /** Longer than any id. */
  private static final int OVERLAP = 40;

  private final Identifier identifier;
  private final IntConsumer found;
  private String tail = "";

  IdScanner(Identifier identifier, IntConsumer found) {
    this.identifier = identifier;
    this.found = found;
  }

  @Override
  public void accept(ByteBuf bytes) {
    String text = tail + bytes.toString(ISO_8859_1);
    identifier.findAll(text, found);
    tail = text.substring(Math.max(0, text.length() - OVERLAP));
  }
}
