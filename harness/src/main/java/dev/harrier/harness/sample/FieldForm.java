package dev.harrier.harness.sample;

import dev.harrier.harness.message.MessageTemplate.FreshValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A kind of field that a producer fills anew for each message, and that Harrier can fill too. */
interface FieldForm {
  /** The most specific come first. */
  static List<FieldForm> of(boolean binary) {
    List<FieldForm> forms =
        new ArrayList<>(List.of(new UuidText(), new IsoTime(), new EpochText()));
    if (binary) {
      forms.addAll(List.of(BinaryTime.values()));
      forms.add(new UuidBytes());
    } else {
      forms.add(new Serial(Serial.LONG_WORD, false));
    }
    forms.add(new Serial(binary ? Serial.LONG_WORD : Serial.WORD, binary));
    return forms;
  }

  /**
   * Cuts each sample's text into pieces, of which every second one is a field of this form.
   *
   * @param times when each sample was published
   */
  List<List<String>> cut(List<String> texts, List<Instant> times);

  /**
   * How to draw a field that had these values, if it is of this form after all. Equal values must
   * give equal draws, since a field may recur within a message.
   *
   * @param time when the first sample was published
   */
  Optional<FreshValue> freshValue(List<String> values, Instant time);

  static List<List<String>> cutAt(Pattern field, List<String> texts) {
    List<List<String>> all = new ArrayList<>();
    for (String text : texts) {
      List<String> pieces = new ArrayList<>();
      int at = 0;
      for (Matcher match = field.matcher(text); match.find(); at = match.end()) {
        pieces.add(text.substring(at, match.start()));
        pieces.add(match.group());
      }
      pieces.add(text.substring(at));
      all.add(pieces);
    }
    return all;
  }
}
