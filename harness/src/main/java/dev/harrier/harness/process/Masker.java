package dev.harrier.harness.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;

/** Hides secrets in output that comes in pieces, wherever those are cut. Not thread-safe. */
public final class Masker {
  private static final int PASSWORD_LENGTH =
      Redaction.PASSWORD_PREFIX.length() + Redaction.PASSWORD_DIGITS;

  private final List<String> secrets;

  /** The end of the output so far, kept back because a secret may have begun in it. */
  private String held = "";

  private BitSet heldHidden = new BitSet();
  private boolean masking;

  Masker(List<String> secrets) {
    this.secrets = secrets;
  }

  /** What can be shown after this piece. The last piece also releases what was kept back. */
  public byte[] next(byte[] piece, int count, boolean last) {
    String text = held + new String(piece, 0, count, ISO_8859_1);
    BitSet hidden = heldHidden;
    int cut = hidePasswords(text, hidden);
    for (String secret : secrets) {
      for (int at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1)) {
        hidden.set(at, at + secret.length());
      }
      cut = Math.min(cut, unfinished(text, secret));
    }
    cut = last ? text.length() : cut;
    held = text.substring(cut);
    heldHidden = hidden.get(cut, text.length());
    return show(text, hidden, cut).getBytes(ISO_8859_1);
  }

  /** Returns where one of Harrier's passwords may be unfinished, or else the text's length. */
  private static int hidePasswords(String text, BitSet hidden) {
    String prefix = Redaction.PASSWORD_PREFIX;
    int cut = unfinished(text, prefix);
    for (int at = text.indexOf(prefix); at >= 0; at = text.indexOf(prefix, at + 1)) {
      int end = at + prefix.length();
      while (end < Math.min(text.length(), at + PASSWORD_LENGTH)
          && HexFormat.isHexDigit(text.charAt(end))) {
        end++;
      }
      hidden.set(at, end);
      cut = end == text.length() ? Math.min(cut, at) : cut;
    }
    return cut;
  }

  /** Where the text ends in the start of the secret, or else its length. */
  private static int unfinished(String text, String secret) {
    int at = Math.max(0, text.length() - secret.length() + 1);
    while (at < text.length() && !text.regionMatches(at, secret, 0, text.length() - at)) {
      at++;
    }
    return at;
  }

  private String show(String text, BitSet hidden, int end) {
    StringBuilder shown = new StringBuilder(end);
    int at = 0;
    while (at < end) {
      boolean hides = hidden.get(at);
      int change = hides ? hidden.nextClearBit(at) : hidden.nextSetBit(at);
      int to = change < 0 ? end : Math.min(change, end);
      if (!hides) {
        shown.append(text.substring(at, to));
      } else if (!masking) {
        shown.append(Redaction.MASK);
      }
      masking = hides;
      at = to;
    }
    return shown.toString();
  }
}
