package dev.harrier.benchmarks.frame;

import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;

/** The {@code bench.*} properties. */
record Options(List<Row> rows, int rounds, int warmups, double scale) {
  static Options read(Properties properties, List<Row> known) {
    return new Options(
        rows(properties.getProperty("bench.rows", ""), known),
        (int) number(properties, "bench.rounds", "5", "[1-9]\\d{0,2}", "from 1 to 999"),
        (int) number(properties, "bench.warmups", "2", "\\d{1,2}", "from 0 to 99"),
        number(
            properties,
            "bench.scale",
            "1",
            "(?=.*[1-9])\\d{0,3}(\\.\\d+)?",
            "above 0 and below 1000"));
  }

  private static List<Row> rows(String text, List<Row> known) {
    List<String> names =
        Pattern.compile("[,\\s]+").splitAsStream(text).filter(name -> !name.isEmpty()).toList();
    return names.isEmpty()
        ? known.stream().filter(Row::standard).toList()
        : names.stream().map(name -> row(name, known)).distinct().toList();
  }

  private static Row row(String name, List<Row> known) {
    return known.stream()
        .filter(row -> row.names().stream().anyMatch(name::equalsIgnoreCase))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "bench.rows names \"%s\", and the rows are %s"
                        .formatted(
                            name, known.stream().flatMap(row -> row.names().stream()).toList())));
  }

  private static double number(
      Properties properties, String name, String fallback, String form, String range) {
    String text = properties.getProperty(name, fallback).strip();
    if (!text.matches(form)) {
      throw new IllegalArgumentException(
          "%s is \"%s\", and must be a number %s".formatted(name, text, range));
    }
    return Double.parseDouble(text);
  }
}
