package dev.harrier.harness.codec;

/** One request. Two that read alike are still two requests, so it is equal only to itself. */
public final class Request {
  /** How much of a request is searched for ids. */
  public static final int MOST_TEXT = 256 << 10;

  private final String label;
  private final CharSequence text;
  private final boolean inTransaction;

  /**
   * @param label such as {@code SET seen:ID NX}: the same for every message, with no value or
   *     credential in it
   * @param text where a message's id may show: the request's values, with binary ones spelt out
   * @param inTransaction whether it goes on with a transaction that an earlier request began
   */
  public Request(String label, CharSequence text, boolean inTransaction) {
    this.label = label;
    this.text = text;
    this.inTransaction = inTransaction;
  }

  public String label() {
    return label;
  }

  public CharSequence text() {
    return text;
  }

  public boolean inTransaction() {
    return inTransaction;
  }

  @Override
  public String toString() {
    return label;
  }
}
