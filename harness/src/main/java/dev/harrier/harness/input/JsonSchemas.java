package dev.harrier.harness.input;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * JSON Schemas for editor completion, made from the records that {@link Yaml} binds. They hold
 * keys, types, choices and defaults in their usual spelling; only the reader checks values in full.
 */
public final class JsonSchemas {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final ObjectNode definitions = JSON.createObjectNode();

  private JsonSchemas() {}

  /** The schema of a file that holds this record, as draft-07 JSON. */
  public static String of(Class<? extends Record> type) {
    var schemas = new JsonSchemas();
    ObjectNode root =
        JSON.createObjectNode().put("$schema", "http://json-schema.org/draft-07/schema#");
    root.setAll(schemas.mapping(type));
    root.set("definitions", schemas.definitions);
    var printer = new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n"));
    try {
      return JSON.writer(printer).writeValueAsString(root) + "\n";
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  private ObjectNode schemaOf(Type type) {
    Class<?> raw = Model.raw(type);
    ObjectNode schema = JSON.createObjectNode();
    if (raw.isEnum() || raw.isAnnotationPresent(Choices.class)) {
      return schema.set("enum", JSON.valueToTree(Scalars.namesOf(raw)));
    } else if (Scalars.readerOf(raw, "").isPresent()) {
      return schema.set("type", JSON.valueToTree(scalarType(raw)));
    } else if (raw == List.class) {
      return schema.put("type", "array").set("items", schemaOf(Model.argument(type, 0)));
    } else if (raw == Map.class) {
      return schema
          .put("type", "object")
          .set("additionalProperties", schemaOf(Model.argument(type, 1)));
    } else if (raw == Object.class) {
      return schema;
    }
    String name = raw.getName().substring(raw.getPackageName().length() + 1).replace('$', '.');
    if (!definitions.has(name)) {
      // Claimed before it is filled, for a type that contains itself.
      definitions.putObject(name).setAll(mapping(raw));
    }
    schema.put("$ref", "#/definitions/" + name);
    return raw.isAnnotationPresent(Shorthand.class)
        ? JSON.createObjectNode()
            .set("anyOf", JSON.valueToTree(List.of(Map.of("type", "string"), schema)))
        : schema;
  }

  private static Object scalarType(Class<?> type) {
    if (List.of(int.class, Integer.class, long.class, Long.class).contains(type)) {
      return "integer";
    } else if (type == double.class || type == Double.class) {
      return "number";
    } else if (type == boolean.class || type == Boolean.class) {
      return "boolean";
    }
    boolean needsUnit =
        List.of(Duration.class, Rate.class, Size.class, Share.class, Bandwidth.class)
            .contains(type);
    return needsUnit ? "string" : List.of("string", "number", "boolean");
  }

  private ObjectNode mapping(Class<?> type) {
    ObjectNode empty =
        JSON.createObjectNode().put("type", "object").put("additionalProperties", false);
    List<ObjectNode> forms = extend(empty, type);
    return forms.size() == 1
        ? forms.get(0)
        : JSON.createObjectNode().set("oneOf", JSON.valueToTree(forms));
  }

  /** The form with the keys of {@code type} added: one result for each choice of its tags. */
  private List<ObjectNode> extend(ObjectNode form, Class<?> type) {
    Optional<String> tagKey = Model.tagKeyOf(type);
    if (tagKey.isPresent()) {
      List<ObjectNode> forms = new ArrayList<>();
      Model.choicesOf(type)
          .forEach(
              (name, choice) ->
                  forms.addAll(
                      extend(
                          with(
                              form, tagKey.get(), JSON.createObjectNode().put("const", name), true),
                          choice)));
      return forms;
    }
    List<ObjectNode> forms = List.of(form);
    for (Model.Field field : Model.fieldsOf(type)) {
      forms =
          forms.stream()
              .flatMap(
                  each ->
                      field.inline()
                          ? extend(each, Model.raw(field.type())).stream()
                          : Stream.of(with(each, field)))
              .toList();
    }
    return forms;
  }

  private ObjectNode with(ObjectNode form, Model.Field field) {
    ObjectNode schema = schemaOf(field.type());
    if (field.oneOrMore()) {
      ObjectNode item = schemaOf(Model.argument(field.type(), 0));
      schema = JSON.createObjectNode().set("anyOf", JSON.valueToTree(List.of(item, schema)));
    }
    Optional<Tree> fallback = field.defaultValue();
    if (field.nullable() && fallback.isPresent()) {
      schema =
          JSON.createObjectNode()
              .set("anyOf", JSON.valueToTree(List.of(schema, Map.of("type", "null"))));
    }
    if (fallback.orElse(null) instanceof Tree.Scalar scalar) {
      schema.set("default", JSON.valueToTree(scalar.value()));
    }
    return with(form, field.key(), schema, !field.nullable() && fallback.isEmpty());
  }

  private static ObjectNode with(ObjectNode form, String key, ObjectNode schema, boolean required) {
    ObjectNode copy = form.deepCopy();
    copy.withObjectProperty("properties").set(key, schema);
    if (required) {
      copy.withArrayProperty("required").add(key);
    }
    return copy;
  }
}
