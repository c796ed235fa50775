package dev.harrier.harness.sample;

import dev.harrier.harness.message.MessageTemplate.FreshValue;
import dev.harrier.harness.subject.Template;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Compares the samples' versions of one text or run of bytes. It cuts them at the id, then cuts
 * what is left at each {@link FieldForm} in turn. A difference that no form explains keeps the
 * first sample's bytes, which are known to be valid.
 */
final class TextComparison {
  private static final Pattern CONTROL_BYTE = Pattern.compile("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f]");
  private static final Pattern JSON_START = Pattern.compile("\\s*[\\[{]");

  private final List<Sample> samples;
  private final Map<String, FreshValue> fresh = new HashMap<>();
  private final Set<String> drawn = new LinkedHashSet<>();
  private final Set<String> kept = new LinkedHashSet<>();

  TextComparison(List<Sample> samples) {
    this.samples = samples;
  }

  /** The placeholders of all templates so far. */
  Map<String, FreshValue> fresh() {
    return fresh;
  }

  /** The places that have a field which is drawn for each message. */
  Set<String> drawn() {
    return drawn;
  }

  /** The places that have a difference which no form explains. */
  Set<String> kept() {
    return kept;
  }

  /** There is a text for each sample. */
  Template templateOf(String where, List<String> texts) throws UnusableSample {
    List<List<String>> pieces = new ArrayList<>();
    for (int i = 0; i < texts.size(); i++) {
      pieces.add(List.of(texts.get(i).split(Pattern.quote(samples.get(i).id()), -1)));
    }
    if (!haveEqualSizes(pieces)) {
      throw new UnusableSample(
          "the producer publishes several kinds of message: the id is in "
              + where
              + " more often in one than in another.");
    }
    List<FieldForm> forms = FieldForm.of(texts.stream().anyMatch(TextComparison::isBinary));
    var template = new Template.Builder();
    for (int piece = 0; piece < pieces.get(0).size(); piece++) {
      if (piece > 0) {
        template.slot("id");
      }
      compare(where, column(pieces, piece), forms, template);
    }
    return template.build();
  }

  /** In a binary format no field may change its length. When in doubt, a text is binary. */
  private static boolean isBinary(String text) {
    return CONTROL_BYTE.matcher(text).find()
        || (!JSON_START.matcher(text).lookingAt()
            && text.chars().anyMatch(c -> c > '~' || c < ' '));
  }

  private void compare(
      String where, List<String> texts, List<FieldForm> forms, Template.Builder template)
      throws UnusableSample {
    if (!differ(where, texts) || forms.isEmpty()) {
      keep(where, texts, template);
      return;
    }
    FieldForm form = forms.get(0);
    List<FieldForm> others = forms.subList(1, forms.size());
    List<List<String>> pieces = form.cut(texts, samples.stream().map(Sample::time).toList());
    if (!haveEqualSizes(pieces)) {
      compare(where, texts, others, template);
      return;
    }
    for (int piece = 0; piece < pieces.get(0).size(); piece++) {
      List<String> values = column(pieces, piece);
      Optional<FreshValue> value =
          piece % 2 == 1 && differ(where, values)
              ? form.freshValue(values, samples.get(0).time())
              : Optional.empty();
      if (value.isPresent()) {
        String name = "fresh." + fresh.size();
        fresh.put(name, value.get());
        drawn.add(where);
        template.slot(name);
      } else {
        compare(where, values, others, template);
      }
    }
  }

  private void keep(String where, List<String> texts, Template.Builder template) {
    if (Set.copyOf(texts).size() > 1) {
      kept.add(where);
    }
    template.literal(texts.get(0));
  }

  /** Throws if the texts differ between the ids, and never for one id. */
  private boolean differ(String where, List<String> texts) throws UnusableSample {
    if (Set.copyOf(texts).size() == 1) {
      return false;
    }
    long ids = samples.stream().map(Sample::id).distinct().count();
    long pairs =
        IntStream.range(0, texts.size())
            .mapToObj(i -> List.of(samples.get(i).id(), texts.get(i)))
            .distinct()
            .count();
    if (pairs == ids) {
      throw new UnusableSample.DependsOnId(where);
    }
    return true;
  }

  private static boolean haveEqualSizes(List<List<String>> pieces) {
    return pieces.stream().allMatch(each -> each.size() == pieces.get(0).size());
  }

  private static List<String> column(List<List<String>> pieces, int index) {
    return pieces.stream().map(each -> each.get(index)).toList();
  }
}
