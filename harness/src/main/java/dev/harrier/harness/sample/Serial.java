package dev.harrier.harness.sample;

import dev.harrier.harness.message.MessageTemplate.FreshValue;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A word that was never the same twice: a random token, or a number that counts up. Each message
 * adds its index to the sample's, since short tokens drawn at random would collide.
 *
 * @param binary whether the bytes at the word's ends may be a length or a tag that reads as a
 *     letter, and no field may grow
 */
record Serial(Pattern word, boolean binary) implements FieldForm {
  static final Pattern WORD = Pattern.compile("\\p{Alnum}+");
  static final Pattern LONG_WORD = Pattern.compile("\\p{Alnum}{8,}");
  private static final Pattern NUMBER = Pattern.compile("0|[1-9]\\d*");
  private static final int SHORTEST_TOKEN = 6;

  @Override
  public List<List<String>> cut(List<String> texts, List<Instant> times) {
    return FieldForm.cutAt(word, texts);
  }

  @Override
  public Optional<FreshValue> freshValue(List<String> values, Instant time) {
    String sample = values.get(0);
    if (Set.copyOf(values).size() < values.size()) {
      return Optional.empty();
    }
    if (!binary && values.stream().allMatch(NUMBER.asMatchPredicate())) {
      var first = new BigInteger(sample);
      return sample.length() >= SHORTEST_TOKEN || countsUp(values)
          ? Optional.of((index, id, now) -> first.add(BigInteger.valueOf(index)).toString())
          : Optional.empty();
    }
    boolean isToken =
        sample.length() >= SHORTEST_TOKEN
            && values.stream().allMatch(value -> value.length() == sample.length())
            && values.stream().anyMatch(value -> value.chars().anyMatch(Character::isDigit));
    if (!isToken) {
      return Optional.empty();
    }
    int[] differing =
        IntStream.range(0, sample.length())
            .filter(i -> values.stream().anyMatch(value -> value.charAt(i) != sample.charAt(i)))
            .toArray();
    int end = differing[differing.length - 1] + 1;
    // A counter carries into the zeros before it. In binary the first byte may be a length.
    int start = Math.min(differing[0], binary ? 1 : 0);
    return Optional.of((index, id, now) -> add(sample, start, end, index));
  }

  private static boolean countsUp(List<String> values) {
    List<BigInteger> steps =
        IntStream.range(1, values.size())
            .mapToObj(
                i -> new BigInteger(values.get(i)).subtract(new BigInteger(values.get(i - 1))))
            .distinct()
            .toList();
    return steps.size() == 1 && steps.get(0).signum() > 0;
  }

  /** A digit stays a digit, and a letter becomes one from a to f, which every alphabet has. */
  private static String add(String token, int start, int end, int amount) {
    char[] chars = token.toCharArray();
    long carry = amount;
    for (int i = end - 1; i >= start && carry > 0; i--) {
      boolean digit = Character.isDigit(chars[i]);
      int radix = digit ? 10 : 6;
      char zero = digit ? '0' : Character.isUpperCase(chars[i]) ? 'A' : 'a';
      long sum = (chars[i] - zero) % radix + carry;
      chars[i] = (char) (zero + sum % radix);
      carry = sum / radix;
    }
    return new String(chars);
  }
}
