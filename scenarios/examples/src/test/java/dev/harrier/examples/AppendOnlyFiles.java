package dev.harrier.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.util.RedisInputStream;

/**
 * The sizes, at one moment, of the append-only files of the Redis servers that this process
 * started. Redis writes each command there before it replies, and Harrier never has it compact
 * them, so they hold every write that took effect.
 */
record AppendOnlyFiles(Map<Path, Long> sizes) {
  static AppendOnlyFiles now() throws IOException {
    Map<Path, Long> sizes = new HashMap<>();
    for (ProcessHandle process : ProcessHandle.current().descendants().toList()) {
      Path folder = Path.of("/proc", Long.toString(process.pid()), "cwd");
      if (Files.exists(folder.resolve("redis.conf"))) {
        try (Stream<Path> files = Files.walk(folder.toRealPath())) {
          for (Path file : files.filter(each -> each.toString().endsWith(".aof")).toList()) {
            sizes.put(file, Files.size(file));
          }
        }
      }
    }
    return new AppendOnlyFiles(sizes);
  }

  /** The values that RPUSH has added to any list since. Empty if no file is within reach. */
  @SuppressWarnings("deprecation") // The successor of Protocol.read is missing from Jedis 6.
  Optional<List<String>> pushedSince() throws IOException {
    Map<Path, Long> later = now().sizes();
    List<String> values = new ArrayList<>();
    for (Path file : later.keySet()) {
      try (InputStream bytes = Files.newInputStream(file)) {
        bytes.skipNBytes(sizes.getOrDefault(file, 0L));
        RedisInputStream commands = new RedisInputStream(bytes);
        while (commands.available() > 0) {
          List<String> words =
              ((List<?>) Protocol.read(commands))
                  .stream().map(word -> new String((byte[]) word, UTF_8)).toList();
          if (words.get(0).equalsIgnoreCase("RPUSH")) {
            values.addAll(words.subList(2, words.size()));
          }
        }
      }
    }
    return later.isEmpty() ? Optional.empty() : Optional.of(values);
  }
}
