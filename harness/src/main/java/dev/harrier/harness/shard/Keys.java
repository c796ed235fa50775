package dev.harrier.harness.shard;

import dev.harrier.harness.input.Yaml;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/** A record as the keys of its file, with every default spelt out and every mapping sorted. */
final class Keys {
  private Keys() {}

  static SortedMap<String, @Nullable Object> of(Record record) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    Map<?, ?> keys =
        new org.yaml.snakeyaml.Yaml(new SafeConstructor(options)).load(Yaml.write(record));
    return sorted(keys);
  }

  private static SortedMap<String, @Nullable Object> sorted(Map<?, ?> map) {
    SortedMap<String, @Nullable Object> sorted = new TreeMap<>();
    map.forEach((key, value) -> sorted.put(String.valueOf(key), plain(value)));
    return sorted;
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(Keys::plain).toList();
    }
    return value instanceof Map<?, ?> map ? sorted(map) : value;
  }
}
