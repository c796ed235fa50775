package dev.harrier.harness.input;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a record's declaration says about its YAML form. Reading, writing and schemas share it. */
final class Model {
  // Reflection and parsing defaults would otherwise take most of the time that reading a file does.
  private static final Map<Class<?>, List<Field>> FIELDS = new ConcurrentHashMap<>();
  private static final Map<Class<?>, Map<String, Class<?>>> CHOICES = new ConcurrentHashMap<>();

  private Model() {}

  /** One record component. */
  record Field(
      RecordComponent component, String key, boolean nullable, Optional<Tree> defaultValue) {
    static Field of(RecordComponent component) {
      String key = nameOf(component, component.getName());
      return new Field(
          component,
          key,
          component.getAnnotatedType().isAnnotationPresent(Nullable.class),
          Optional.ofNullable(component.getAnnotation(Default.class))
              .flatMap(
                  text ->
                      TreeParser.parse(
                          Source.of("default of " + key, text.value()), 0, new Problems())));
    }

    Type type() {
      return component.getGenericType();
    }

    /** Runs the record's own check of this component alone, if it has one. */
    void check(Object value) {
      for (Method method : component.getDeclaringRecord().getDeclaredMethods()) {
        Checks checks = method.getAnnotation(Checks.class);
        if (checks != null && checks.value().equals(component.getName())) {
          method.setAccessible(true);
          call(() -> method.invoke(null, value));
        }
      }
    }

    boolean oneOrMore() {
      return component.isAnnotationPresent(OneOrMore.class);
    }

    boolean inline() {
      return component.isAnnotationPresent(Inline.class);
    }

    @Nullable Object valueIn(Object record) {
      Method accessor = component.getAccessor();
      accessor.setAccessible(true);
      return call(() -> accessor.invoke(record));
    }
  }

  static List<Field> fieldsOf(Class<?> type) {
    if (!type.isRecord()) {
      throw new IllegalStateException(type + " has no YAML form");
    }
    return FIELDS.computeIfAbsent(
        type, unused -> Arrays.stream(type.getRecordComponents()).map(Field::of).toList());
  }

  static Object construct(Class<?> type, List<@Nullable Object> arguments) {
    Class<?>[] types =
        fieldsOf(type).stream().map(f -> f.component().getType()).toArray(Class<?>[]::new);
    return call(
        () -> {
          Constructor<?> constructor = type.getDeclaredConstructor(types);
          constructor.setAccessible(true);
          return constructor.newInstance(arguments.toArray());
        });
  }

  static Optional<String> tagKeyOf(Class<?> type) {
    return Optional.ofNullable(type.getAnnotation(Tagged.class)).map(Tagged::value);
  }

  /** The plug-ins' records that implement a {@link Tagged} interface, by their YAML names. */
  static Map<String, Class<?>> choicesOf(Class<?> tagged) {
    return CHOICES.computeIfAbsent(tagged, Model::loadChoices);
  }

  private static Map<String, Class<?>> loadChoices(Class<?> tagged) {
    Map<String, Class<?>> choices = new TreeMap<>();
    for (Plugin plugin : ServiceLoader.load(Plugin.class)) {
      for (Class<?> each : plugin.records().stream().filter(tagged::isAssignableFrom).toList()) {
        Class<?> other = choices.put(nameOf(each), each);
        if (other != null) {
          throw new InputException(
              "%s and %s are both called \"%s\". Rename one."
                  .formatted(other.getName(), each.getName(), nameOf(each)));
        }
      }
    }
    return Collections.unmodifiableMap(choices);
  }

  static String nameOf(Class<?> type) {
    return nameOf(type, type.getSimpleName());
  }

  private static String nameOf(AnnotatedElement element, String javaName) {
    Named named = element.getAnnotation(Named.class);
    return named == null ? Names.kebab(javaName) : named.value();
  }

  static Class<?> raw(Type type) {
    return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
  }

  static Type argument(Type type, int index) {
    return type instanceof ParameterizedType generic
        ? generic.getActualTypeArguments()[index]
        : Object.class;
  }

  interface Call {
    Object run() throws ReflectiveOperationException;
  }

  /** Runs a reflective call, and lets the callee's own unchecked exception through. */
  static Object call(Call call) {
    try {
      return call.run();
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }
}
