package dev.harrier.harness.effect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps on disk the effects that can be seen only once, so that reading them can be repeated. */
final class Spool implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path file;
  private final Writer out;
  private @Nullable UnreadableEffects failure;
  private long count;

  Spool(Path scratch) throws IOException {
    file = scratch.resolve("effects.jsonl");
    out = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8));
  }

  synchronized void add(String id, String detail, Map<String, String> values) {
    count++;
    try {
      out.write(JSON.writeValueAsString(List.of(id, IdExtractor.shorten(detail), values)) + "\n");
    } catch (IOException e) {
      fail(new UnreadableEffects(file.toString(), e));
    }
  }

  /** Notes that an effect could not be kept, which makes every later read fail. */
  synchronized void fail(UnreadableEffects cause) {
    count++;
    if (failure == null) {
      failure = cause;
    }
  }

  synchronized long count() {
    return count;
  }

  synchronized void read(EffectSink sink) throws UnreadableEffects {
    try {
      out.flush();
      try (var records =
          JSON.readerFor(JsonNode.class).<JsonNode>readValues(JSON.createParser(file.toFile()))) {
        while (records.hasNextValue()) {
          JsonNode record = records.nextValue();
          Map<String, String> values = new HashMap<>();
          record
              .path(2)
              .properties()
              .forEach(each -> values.put(each.getKey(), each.getValue().asText()));
          sink.accept(record.path(0).asText(), 1, record.path(1).asText(), values);
        }
      }
    } catch (IOException e) {
      throw new UnreadableEffects(file.toString(), e);
    }
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public synchronized void close() {
    try {
      out.close();
    } catch (IOException e) {
      fail(new UnreadableEffects(file.toString(), e));
    }
  }
}
