package dev.harrier.reports.summary;

/**
 * Why an expectation broke, as far as the ledger shows it, and what to do about that.
 *
 * @param key stable across releases, such as {@code acked-then-killed}
 * @param check the key of the broken expectation
 * @param messages how many offending messages fit; 0 where the expectation is not about messages
 */
public record Cause(
    String key, String check, long messages, String title, String evidence, String remedy) {

  /** The title and the evidence as running text. */
  public String describe() {
    return title + ". " + evidence;
  }
}
