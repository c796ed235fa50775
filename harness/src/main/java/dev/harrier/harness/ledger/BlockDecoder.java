package dev.harrier.harness.ledger;

import java.io.IOException;

/** Turns consecutive blocks back into entries. */
final class BlockDecoder {
  private static final Tag[] TAGS = Tag.values();
  private static final MessageKind[] KINDS = MessageKind.values();
  private static final Answer[] ANSWERS = Answer.values();
  private static final Settlement[] SETTLEMENTS = Settlement.values();
  private static final Place[] PLACES = Place.values();

  private final Visitor visitor;
  private final int[] lastIds = new int[TAGS.length];
  private byte[] block = {};
  private int position;
  private long at;

  BlockDecoder(Visitor visitor) {
    this.visitor = visitor;
  }

  void decode(byte[] next) throws IOException {
    block = next;
    position = 0;
    while (position < next.length) {
      int first = next[position++] & 0xFF;
      int tag = first & 0xF;
      int small = first >> 4;
      at += number();
      switch (TAGS[tag]) {
        case EVENT -> visitor.event(at, event());
        case SENT -> visitor.sent(at, id(tag), KINDS[small], at - number());
        case ANSWERED -> visitor.answered(at, id(tag), ANSWERS[small]);
        case DELIVERED -> visitor.delivered(at, id(tag), (int) number(), small == 1);
        case SETTLED ->
            visitor.settled(at, id(tag), (int) number(), SETTLEMENTS[small], at - number());
        case EFFECT -> visitor.effect(at, id(tag), small, number());
        case FOUND -> visitor.found(at, id(tag), (int) number(), PLACES[small]);
        case EXEMPT -> visitor.exempt(at, id(tag), small);
        case WRONG -> visitor.wrong(at, id(tag), small);
        case KEYED -> visitor.keyed(at, id(tag), (int) number(), (int) number());
      }
    }
  }

  private Event event() throws IOException {
    int length = (int) number();
    position += length;
    return LedgerFormat.JSON.readValue(block, position - length, length, Event.class);
  }

  private int id(int tag) {
    lastIds[tag] += (int) number();
    return lastIds[tag];
  }

  private long number() {
    long zigzag = block[position++];
    if (zigzag < 0) {
      zigzag = longer(zigzag);
    }
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  /** A method of its own, so that the compiler inlines the usual case of one byte. */
  private long longer(long first) {
    long value = first & 0x7F;
    for (int shift = 7; ; shift += 7) {
      byte next = block[position++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
