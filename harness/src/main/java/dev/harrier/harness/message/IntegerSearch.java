package dev.harrier.harness.message;

import dev.harrier.harness.subject.Template;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;

/**
 * Finds an integer id in a text that may have been wrapped, escaped or laid out anew. Any number
 * could look like an id, so one counts only after the word that precedes the id in a template.
 */
final class IntegerSearch {

  private final MessageIds ids;
  private final Set<String> anchors = new HashSet<>();
  private final Set<Integer> constants = new HashSet<>();

  IntegerSearch(MessageIds ids, List<Template> templates) {
    this.ids = ids;
    for (Template template : templates) {
      template.slots().stream()
          .filter(slot -> slot.name().equals("id"))
          .forEach(slot -> anchors.add(wordBefore(slot.before(), slot.before().length())));
      MessageIds.NINE_DIGITS
          .matcher(template.toString())
          .results()
          .forEach(number -> constants.add(ids.indexOf(number.group())));
    }
  }

  /** The index of the only id in the text; -1 for none or several. */
  int onlyIndexIn(String text) {
    List<Integer> found = new ArrayList<>(2);
    Matcher number = MessageIds.NINE_DIGITS.matcher(text);
    while (number.find()) {
      int index = ids.indexOf(number.group());
      if (index >= 0
          && !found.contains(index)
          && (anchors.contains("") || anchors.contains(wordBefore(text, number.start())))) {
        found.add(index);
      }
      if (found.size() > constants.size() + 1) {
        return -1;
      }
    }
    if (found.size() > 1) {
      found.removeAll(constants);
    }
    return found.size() == 1 ? found.get(0) : -1;
  }

  private static String wordBefore(String text, int position) {
    int end = position;
    while (end > 0 && !isLetter(text.charAt(end - 1))) {
      end--;
    }
    int start = end;
    while (start > 0 && isLetter(text.charAt(start - 1))) {
      start--;
    }
    return text.substring(start, end).toLowerCase(Locale.ROOT);
  }

  // ASCII only, since a body is searched byte by byte and its template character by character.
  private static boolean isLetter(char c) {
    return c < 128 && Character.isLetter(c);
  }
}
