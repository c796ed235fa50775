package dev.harrier.reports.html;

import java.util.List;
import java.util.stream.IntStream;

/** Shortens the names of releases for an axis, so that they still differ from one another. */
final class AxisLabels {
  private static final int LONGEST = 14;

  private AxisLabels() {}

  /** Leaves out the words that all the names begin or end with. Labels still alike get a number. */
  static List<String> of(List<String> names) {
    List<String> labels = names;
    if (names.stream().anyMatch(name -> name.length() > LONGEST)) {
      labels = reversed(withoutSharedStart(reversed(withoutSharedStart(names))));
    }
    List<String> cut = labels.stream().map(AxisLabels::cut).toList();
    return cut.stream().distinct().count() == cut.size()
        ? cut
        : IntStream.range(0, cut.size()).mapToObj(i -> (i + 1) + ": " + cut.get(i)).toList();
  }

  private static List<String> withoutSharedStart(List<String> names) {
    String first = names.get(0);
    for (int end = first.length(); end > 0; end--) {
      String start = first.substring(0, end);
      if ("-_/@: ".indexOf(first.charAt(end - 1)) >= 0
          && names.stream().allMatch(name -> name.startsWith(start) && !name.equals(start))) {
        return names.stream().map(name -> name.substring(start.length())).toList();
      }
    }
    return names;
  }

  private static List<String> reversed(List<String> names) {
    return names.stream().map(name -> new StringBuilder(name).reverse().toString()).toList();
  }

  /** Keeps the end, where a version or a build number usually is. */
  private static String cut(String label) {
    return label.length() <= LONGEST ? label : "…" + label.substring(label.length() - LONGEST + 1);
  }
}
