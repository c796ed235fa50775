package dev.harrier.harness.input;

import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds values from a tree. It carries on past a mistake, so that one pass finds them all; a value
 * with a mistake in it is null, and the record that would hold it is not built.
 */
record Binder(Problems problems) {

  /** Binds {@code tree}, which messages call {@code key}. */
  @Nullable Object bind(Tree tree, Type type, String key) {
    Class<?> raw = Model.raw(type);
    if (raw == Object.class) {
      return untyped(tree, key);
    }
    Optional<Function<String, Object>> reader = Scalars.readerOf(raw, key);
    if (reader.isPresent()) {
      return scalar(tree, reader.get(), key);
    }
    if (raw == List.class) {
      return tree instanceof Tree.Sequence list
          ? list(list, Model.argument(type, 0), key)
          : refuse(tree.position(), key + " must be a list, as in [one, two].");
    }
    Shorthand shorthand = raw.getAnnotation(Shorthand.class);
    if (shorthand != null && tree instanceof Tree.Scalar) {
      var only = new Tree.Entry(tree.position(), shorthand.value(), tree);
      return bind(new Tree.Mapping(tree.position(), List.of(only)), type, key);
    }
    if (!(tree instanceof Tree.Mapping mapping)) {
      return refuse(
          tree.position(), key + " must be a mapping of keys to values, as in {key: value}.");
    }
    if (raw == Map.class) {
      return map(mapping, type);
    }
    var keys = new MappingKeys(mapping, problems);
    Object value = fields(keys, raw, key);
    keys.finish();
    return value;
  }

  private @Nullable Object untyped(Tree tree, String key) {
    if (tree instanceof Tree.Scalar scalar) {
      return scalar.value();
    }
    return bind(tree, tree instanceof Tree.Sequence ? List.class : Map.class, key);
  }

  private @Nullable Object scalar(Tree tree, Function<String, Object> reader, String key) {
    if (!(tree instanceof Tree.Scalar scalar)) {
      return refuse(
          tree.position(),
          key + " must be a single value. Put text that starts with { or [ in quotes.");
    }
    if (scalar.isNull()) {
      return refuse(tree.position(), key + " needs a value.");
    }
    try {
      return reader.apply(scalar.text());
    } catch (IllegalArgumentException e) {
      return refuse(tree.position(), String.valueOf(e.getMessage()));
    }
  }

  private Object list(Tree.Sequence list, Type itemType, String key) {
    List<@Nullable Object> items = new ArrayList<>();
    list.items().forEach(item -> items.add(bind(item, itemType, "an item of " + key)));
    return Collections.unmodifiableList(items);
  }

  private Object map(Tree.Mapping mapping, Type type) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (Tree.Entry entry : mapping.entries()) {
      Object key =
          bind(
              new Tree.Scalar(entry.position(), entry.key(), entry.key()),
              Model.argument(type, 0),
              "key");
      if (key != null && map.containsKey(key)) {
        problems.add(entry.position(), Names.quote(entry.key()) + " is given twice.");
      }
      map.put(key, bind(entry.value(), Model.argument(type, 1), Names.quote(entry.key())));
    }
    return Collections.unmodifiableMap(map);
  }

  private @Nullable Object fields(MappingKeys keys, Class<?> type, String key) {
    Optional<String> tagKey = Model.tagKeyOf(type);
    if (tagKey.isPresent()) {
      return choice(keys, type, tagKey.get(), key);
    }
    int before = problems.count() + keys.missing();
    List<@Nullable Object> arguments = new ArrayList<>();
    Model.fieldsOf(type).forEach(field -> arguments.add(field(keys, field)));
    if (problems.count() + keys.missing() > before) {
      return null;
    }
    try {
      return Model.construct(type, arguments);
    } catch (IllegalArgumentException e) {
      return refuse(keys.placeOf(e), String.valueOf(e.getMessage()));
    }
  }

  private @Nullable Object field(MappingKeys keys, Model.Field field) {
    if (field.inline()) {
      return fields(keys, Model.raw(field.type()), field.key());
    }
    Optional<Tree> given = keys.take(field.key());
    if (given.isPresent() && !given.get().isNull()) {
      return checked(field, given.get());
    }
    Optional<Tree> fallback = field.defaultValue();
    if (fallback.isEmpty() && given.isPresent() && isLeftBlank(given.get(), field)) {
      return refuse(given.get().position(), field.key() + " needs a value.");
    }
    if (field.nullable() && (given.isPresent() || fallback.isEmpty())) {
      return null;
    }
    if (fallback.isPresent()) {
      return bind(fallback.get(), field.type(), field.key());
    }
    if (given.isPresent()) {
      return refuse(given.get().position(), field.key() + " needs a value.");
    }
    keys.require(field.key(), "");
    return null;
  }

  /** A deadline that was left blank must not pass for none. Writing {@code null} says none. */
  private static boolean isLeftBlank(Tree value, Model.Field field) {
    return value instanceof Tree.Scalar scalar
        && scalar.text().isEmpty()
        && field.type() != String.class;
  }

  private @Nullable Object checked(Model.Field field, Tree tree) {
    int before = problems.count();
    Object value =
        field.oneOrMore() && !(tree instanceof Tree.Sequence)
            ? Collections.singletonList(bind(tree, Model.argument(field.type(), 0), field.key()))
            : bind(tree, field.type(), field.key());
    try {
      if (value != null && problems.count() == before) {
        field.check(value);
      }
      return value;
    } catch (IllegalArgumentException e) {
      return refuse(tree.position(), String.valueOf(e.getMessage()));
    }
  }

  private @Nullable Object choice(MappingKeys keys, Class<?> tagged, String tagKey, String key) {
    Map<String, Class<?>> choices = Model.choicesOf(tagged);
    Tree tag = keys.take(tagKey).orElse(null);
    Object name = tag == null ? null : bind(tag, String.class, tagKey);
    for (Map.Entry<String, Class<?>> choice : choices.entrySet()) {
      if (name != null && Names.same(choice.getKey(), name.toString())) {
        return fields(keys, choice.getValue(), key);
      }
    }
    if (tag == null) {
      keys.require(tagKey, " Use one of: " + String.join(", ", choices.keySet()) + ".");
    } else if (name != null) {
      problems.add(
          tag.position(),
          Names.unknown(Model.nameOf(tagged).replace('-', ' '), name.toString(), choices.keySet()));
    }
    choices.values().forEach(choice -> allowKeysOf(keys, choice));
    return null;
  }

  /** Where the tag is missing or unknown, no key that some choice has is reported as unknown. */
  private static void allowKeysOf(MappingKeys keys, Class<?> type) {
    for (Model.Field field : Model.fieldsOf(type)) {
      if (field.inline() && Model.raw(field.type()).isRecord()) {
        allowKeysOf(keys, Model.raw(field.type()));
      } else {
        keys.allow(field.key());
      }
    }
  }

  private @Nullable Object refuse(Position position, String message) {
    problems.add(position, message);
    return null;
  }
}
