package dev.harrier.harness.sample;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.harrier.harness.message.MessageTemplate.FreshValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A random UUID as 16 bytes, at the same offset in every sample. */
record UuidBytes() implements FieldForm {
  private static final int BYTES = 16;

  @Override
  public List<List<String>> cut(List<String> texts, List<Instant> times) {
    List<Integer> cuts = new ArrayList<>(List.of(0));
    int shortest = texts.stream().mapToInt(String::length).min().orElse(0);
    int at = 0;
    while (at + BYTES <= shortest) {
      boolean found = isAt(texts, at);
      if (found) {
        cuts.addAll(List.of(at, at + BYTES));
      }
      at += found ? BYTES : 1;
    }
    return texts.stream()
        .map(
            text ->
                IntStream.range(0, cuts.size())
                    .mapToObj(
                        i ->
                            text.substring(
                                cuts.get(i), i + 1 < cuts.size() ? cuts.get(i + 1) : text.length()))
                    .toList())
        .toList();
  }

  /** Every sample has the bits of version 4, and all the bytes that are wholly random differ. */
  private static boolean isAt(List<String> texts, int at) {
    return texts.stream()
            .allMatch(text -> text.charAt(at + 6) >> 4 == 4 && text.charAt(at + 8) >> 6 == 2)
        && IntStream.range(0, BYTES)
            .filter(i -> i != 6 && i != 8)
            .allMatch(i -> texts.stream().map(text -> text.charAt(at + i)).distinct().count() > 1);
  }

  @Override
  public Optional<FreshValue> freshValue(List<String> values, Instant time) {
    String hex = HexFormat.of().formatHex(values.get(0).getBytes(ISO_8859_1));
    return Optional.of(
        (index, id, now) ->
            new String(HexFormat.of().parseHex(UuidText.draw(hex, id)), ISO_8859_1));
  }
}
