package dev.harrier.harness.input;

import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a record into the maps, lists and scalars that bind back to it. */
final class Unbinder {
  private Unbinder() {}

  static @Nullable Object plain(@Nullable Object value, Type type) {
    if (value == null) {
      return null;
    }
    if (value instanceof List<?> list) {
      List<@Nullable Object> items = new ArrayList<>();
      list.forEach(item -> items.add(plain(item, Model.argument(type, 0))));
      return items;
    }
    Map<String, @Nullable Object> entries = new LinkedHashMap<>();
    Class<?> raw = Model.raw(type);
    if (value instanceof Map<?, ?> map) {
      map.forEach(
          (key, item) ->
              entries.put(Scalars.written(key).toString(), plain(item, Model.argument(type, 1))));
    } else if (raw == Object.class || Scalars.readerOf(raw, "").isPresent()) {
      return Scalars.written(value);
    } else {
      addFields(value, raw, entries);
    }
    return entries;
  }

  private static void addFields(
      Object record, Class<?> declared, Map<String, @Nullable Object> entries) {
    Model.tagKeyOf(declared).ifPresent(key -> entries.put(key, Model.nameOf(record.getClass())));
    for (Model.Field field : Model.fieldsOf(record.getClass())) {
      Object value = field.valueIn(record);
      if (value != null && field.inline()) {
        addFields(value, Model.raw(field.type()), entries);
      } else if (value != null || field.defaultValue().isPresent()) {
        entries.put(field.key(), plain(value, field.type()));
      }
    }
  }
}
