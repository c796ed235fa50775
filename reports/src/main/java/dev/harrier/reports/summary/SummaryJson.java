package dev.harrier.reports.summary;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads and writes {@code summary.json}. Every failure is a {@link ReportException}. */
public final class SummaryJson {
  public static final String FILE_NAME = "summary.json";

  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
          // A later release may add keys without changing the format.
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .defaultPrettyPrinter(
              new DefaultPrettyPrinter(
                      Separators.createDefaultInstance()
                          .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                  .withObjectIndenter(new DefaultIndenter("  ", "\n")))
          .build();

  private SummaryJson() {}

  public static Summary read(Path file) {
    Summary summary = read(file, Summary.class, "summary", Summary.FORMAT);
    requireSoundHistogram(file, summary.latencyMicros());
    requireSoundHistogram(file, summary.confirmLatencyMicros());
    return summary;
  }

  /**
   * Reads any stored record that has a {@code format}, by the rules of a summary.
   *
   * @param kind what errors call such a file
   */
  public static <T> T read(Path file, Class<T> type, String kind, int newestFormat) {
    try {
      JsonNode tree = MAPPER.readTree(Files.readAllBytes(file));
      requireKnownFormat(file, tree.path("format"), kind, newestFormat);
      return MAPPER.treeToValue(tree, type);
    } catch (InvalidNullException e) {
      throw new ReportException(file + ": the key " + keyOf(e) + " is missing", e);
    } catch (JsonProcessingException e) {
      String where = e instanceof JsonMappingException m ? " " + keyOf(m) : "";
      throw new ReportException(file + ": cannot read" + where + ": " + e.getOriginalMessage(), e);
    } catch (NoSuchFileException e) {
      throw new ReportException(file + ": no such file", e);
    } catch (IOException e) {
      throw new ReportException("cannot read " + file + ": " + e, e);
    }
  }

  public static void write(Summary summary, Path file) {
    OutputFile.write(file, format(summary));
  }

  /** Any value as JSON, in the layout of a summary. */
  public static String format(Object value) {
    try {
      return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n";
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void requireKnownFormat(Path file, JsonNode format, String kind, int newest) {
    if (!format.isInt() || format.intValue() < 1) {
      throw new ReportException(file + " is not a Harrier " + kind + ": it has no format number");
    }
    if (format.intValue() > newest) {
      throw new ReportException(
          "%s has format %s, and this Harrier reads up to format %s. Use a newer Harrier."
              .formatted(file, format, newest));
    }
  }

  private static void requireSoundHistogram(Path file, @Nullable Latency latency) {
    try {
      if (latency != null) {
        latency.decode();
      }
    } catch (ReportException e) {
      throw new ReportException(file + ": " + e.getMessage(), e);
    }
  }

  private static String keyOf(JsonMappingException e) {
    return e.getPath().stream()
        .map(step -> step.getIndex() < 0 ? step.getFieldName() : String.valueOf(step.getIndex()))
        .collect(Collectors.joining(".", "\"", "\""));
  }
}
