package dev.harrier.harness.effect;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a subject file says that a source can show. It overrides what Harrier works out.
 *
 * @param source the word for it in a sentence, such as {@code query}
 */
record StatedByUser(
    String source, @Nullable Boolean showsDuplicates, @Nullable Boolean showsOrder) {
  Optional<String> hidesDuplicates(Optional<String> found) {
    String hint = " If a repeated effect would still show, set effects.shows-duplicates to true.";
    return showsDuplicates == null
        ? found.map(why -> why + hint)
        : denial(showsDuplicates, "duplicates");
  }

  Optional<String> hidesOrder(Supplier<Optional<String>> found) {
    return showsOrder == null ? found.get() : denial(showsOrder, "order");
  }

  private Optional<String> denial(boolean shows, String what) {
    return shows
        ? Optional.empty()
        : Optional.of("The subject file says that its " + source + " cannot show " + what + ".");
  }
}
