package dev.harrier.harness.input;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The types that are written as one YAML value. */
final class Scalars {
  private static final Map<String, Boolean> BOOLEANS =
      Map.of("true", true, "yes", true, "on", true, "false", false, "no", false, "off", false);

  private static final Map<Class<?>, Optional<Method>> PARSERS = new ConcurrentHashMap<>();

  private Scalars() {}

  /**
   * How to read the type from text, if it is a scalar. Bad text throws IllegalArgumentException.
   */
  static Optional<Function<String, Object>> readerOf(Class<?> type, String key) {
    Optional<Method> parse = parseMethod(type);
    if (type == Duration.class) {
      return Optional.of(Durations::parse);
    } else if (parse.isPresent()) {
      return Optional.of(text -> Model.call(() -> parse.get().invoke(null, text)));
    } else if (type == String.class) {
      return Optional.of(text -> text);
    } else if (type == int.class || type == Integer.class) {
      return Optional.of(text -> (int) whole(text, Integer.MAX_VALUE));
    } else if (type == long.class || type == Long.class) {
      return Optional.of(text -> whole(text, Long.MAX_VALUE));
    } else if (type == double.class || type == Double.class) {
      return Optional.of(Scalars::decimal);
    } else if (type == boolean.class || type == Boolean.class) {
      return Optional.of(Scalars::bool);
    }
    return type.isEnum() ? Optional.of(text -> constant(type, key, text)) : Optional.empty();
  }

  /** The value as YAML should show it. */
  static Object written(Object value) {
    if (value instanceof Duration duration) {
      return Durations.format(duration);
    }
    if (value instanceof Enum<?> constant && parseMethod(constant.getDeclaringClass()).isEmpty()) {
      return Names.kebab(constant.name());
    }
    return value instanceof Number || value instanceof Boolean ? value : value.toString();
  }

  /** The values of an enum, or of a type with {@link Choices}. */
  static List<String> namesOf(Class<?> enumType) {
    Choices choices = enumType.getAnnotation(Choices.class);
    if (choices != null) {
      return choices.value().cast(Model.construct(choices.value(), List.of())).get();
    }
    return Arrays.stream(enumType.getEnumConstants()).map(c -> written(c).toString()).toList();
  }

  private static Optional<Method> parseMethod(Class<?> type) {
    return PARSERS.computeIfAbsent(type, Scalars::findParseMethod);
  }

  private static Optional<Method> findParseMethod(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods())
        .filter(
            method -> method.getName().equals("parse") && Modifier.isStatic(method.getModifiers()))
        .filter(method -> Arrays.equals(method.getParameterTypes(), new Class<?>[] {String.class}))
        .filter(Method::trySetAccessible)
        .findFirst();
  }

  private static long whole(String text, long max) {
    if (!text.strip().matches("[-+]?\\d[\\d_]{0,100}")) {
      throw new IllegalArgumentException("expected a whole number, got " + Names.quote(text) + ".");
    }
    var number = new BigInteger(text.strip().replace("_", ""));
    if (number.bitLength() > BigInteger.valueOf(max).bitLength()) {
      throw new IllegalArgumentException(text + " is over the limit of " + max + ".");
    }
    return number.longValue();
  }

  private static double decimal(String text) {
    if (!text.strip().matches("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d+)?")
        || Double.isInfinite(Double.parseDouble(text))) {
      throw new IllegalArgumentException(
          "expected a number such as 1.5, got " + Names.quote(text) + ".");
    }
    return Double.parseDouble(text);
  }

  private static boolean bool(String text) {
    Boolean value = BOOLEANS.get(text.strip().toLowerCase(Locale.ROOT));
    if (value == null) {
      throw new IllegalArgumentException("expected true or false, got " + Names.quote(text) + ".");
    }
    return value;
  }

  private static Object constant(Class<?> type, String key, String text) {
    for (Object constant : type.getEnumConstants()) {
      if (Names.same(((Enum<?>) constant).name(), text)) {
        return constant;
      }
    }
    throw new IllegalArgumentException(Names.unknown(key, text, namesOf(type)));
  }
}
