package dev.harrier.harness.compose;

import dev.harrier.harness.input.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a command that is written as one text, as Compose does: by quotes, and with no shell. */
final class ShellWords {
  private static final Pattern PIECE =
      Pattern.compile(
          "(?s)(?<gap>\\s++)|'(?<single>[^']*+)'|\"(?<double>(?:[^\"\\\\]++|\\\\.)*+)\""
              + "|\\\\(?<escaped>.)|[^\\s'\"\\\\]++");

  private ShellWords() {}

  static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = null;
    Matcher piece = PIECE.matcher(text + " ");
    for (int at = 0; at <= text.length(); at = piece.end()) {
      if (!piece.region(at, text.length() + 1).lookingAt()) {
        throw new InputException("a quote is not closed.");
      }
      if (piece.group("gap") == null) {
        word = (word == null ? new StringBuilder() : word).append(textOf(piece));
      } else if (word != null) {
        words.add(word.toString());
        word = null;
      }
    }
    return words;
  }

  private static String textOf(Matcher piece) {
    if (piece.group("double") != null) {
      return piece.group("double").replaceAll("(?s)\\\\(.)", "$1");
    }
    if (piece.group("single") != null) {
      return piece.group("single");
    }
    return piece.group("escaped") != null ? piece.group("escaped") : piece.group();
  }
}
