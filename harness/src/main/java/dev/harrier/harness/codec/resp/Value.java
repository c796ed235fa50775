package dev.harrier.harness.codec.resp;

import java.util.List;
import java.util.Locale;

/**
 * A whole command, reply or push message.
 *
 * @param type RESP's first byte, such as {@code *} for an array
 * @param words the start of each of its first strings and numbers, however they are nested
 * @param wordCount how many strings and numbers it has in all
 * @param text all of a command's words; empty for what the server sends
 */
record Value(char type, List<String> words, long wordCount, String text) {
  /** Empty if there is no such word. */
  String word(int index) {
    return index < words.size() ? words.get(index) : "";
  }

  String keyword(int index) {
    return word(index).toUpperCase(Locale.ROOT);
  }

  boolean isError() {
    return type == '-' || type == '!';
  }
}
