package dev.sluice.option;

import dev.sluice.environment.OwnProcessNeeded;
import dev.sluice.failure.Location;
import dev.sluice.failure.Mistakes;
import dev.sluice.failure.SluiceException;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes Java values from parts of a job file, and reports every mistake in them with its place.
 *
 * <p>It can make a class that has a {@link Syntax} or {@link Choices} method; a {@link String},
 * boolean, int, long, {@link BigDecimal}, {@link Pattern} or enum; a {@link List} of any of these,
 * for which one item alone may stand; a {@link Map} that keeps the file's order; a record of such
 * values; or the {@link Value} itself. A record's constructor refuses a combination of options by
 * throwing {@link IllegalArgumentException} with a message for the user.
 */
public final class Options {
  private Options() {}

  public static <T> T read(Value value, Class<T> type) {
    return type.cast(readClass(value, type));
  }

  /** Reads a record from its options, even if its class has a {@link Syntax} method. */
  public static <T> T readRecord(Value value, Class<T> type) {
    Mistakes mistakes = new Mistakes();
    GivenOptions given = GivenOptions.of(value, Option.of(type), mistakes);
    Map<Method, Object> values = new HashMap<>();
    for (Option option : Option.flatten(List.of(type))) {
      given
          .valueOf(option, mistakes)
          .flatMap(found -> mistakes.attempt(() -> readType(found, option.type())))
          .ifPresent(read -> values.put(option.component().getAccessor(), read));
    }
    mistakes.throwIfAny();
    return type.cast(new Assembly(value, given, values).make(type));
  }

  /**
   * Makes a record, and those that it has {@link Inline}.
   *
   * @param values what was read for each option, by its accessor
   */
  private record Assembly(Value source, GivenOptions given, Map<Method, Object> values) {
    Object make(Class<?> type) {
      @Nullable Object[] arguments = Option.declaredBy(type).stream().map(this::argument).toArray();
      return invoke(canonicalConstructor(type), source, arguments);
    }

    private @Nullable Object argument(Option part) {
      if (!part.isInline()) {
        return values.get(part.component().getAccessor());
      }
      if (part.component().getType() != OptionRecords.class) {
        return make(part.component().getType());
      }
      List<Class<?>> types = part.inlinedTypes();
      return new OptionRecords(
          types.stream().map(this::make).toList(),
          Option.flatten(types).stream()
              .filter(this::isChanged)
              .map(Option::name)
              .distinct()
              .toList());
    }

    private boolean isChanged(Option option) {
      Object value = argument(option);
      return value != null
          && given.values().containsKey(option.name())
          && option
              .neutralValues()
              .map(
                  yaml ->
                      readType(YamlReader.read(yaml, option.name(), Scope.empty()), option.type()))
              .noneMatch(value::equals);
    }
  }

  /** The values of an enum, or of a class with {@link Choices}, by their spelling. Else none. */
  public static Map<String, Object> choicesOf(Class<?> type) {
    Map<String, Object> choices = new LinkedHashMap<>();
    if (type.isEnum()) {
      for (Object constant : type.getEnumConstants()) {
        choices.put(Option.spelling(((Enum<?>) constant).name()), constant);
      }
      return choices;
    }
    Value nowhere = new Value.Sequence(List.of(), Location.NOWHERE);
    methodOf(type, Choices.class)
        .map(method -> (List<?>) invoke(method, nowhere))
        .ifPresent(all -> all.forEach(choice -> choices.put(choice.toString(), choice)));
    return choices;
  }

  /** The {@link Syntax} method of a class, if it has one. */
  public static Optional<Method> syntaxOf(Class<?> type) {
    return methodOf(type, Syntax.class);
  }

  private static Optional<Method> methodOf(Class<?> type, Class<? extends Annotation> mark) {
    return type.getName().startsWith("java.")
        ? Optional.empty()
        : Arrays.stream(type.getDeclaredMethods())
            .filter(method -> method.isAnnotationPresent(mark))
            .findFirst();
  }

  private static Object readType(Value value, AnnotatedType type) {
    if (!(type instanceof AnnotatedParameterizedType generic)) {
      return readClass(value, (Class<?>) type.getType());
    }
    AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
    if (((ParameterizedType) generic.getType()).getRawType() == List.class) {
      return Mistakes.mapAll(value.asItems(), item -> readType(item, arguments[0]));
    }
    Map<Object, Object> map = new LinkedHashMap<>();
    Mistakes.mapAll(
            value.asMapping("a mapping, as in {name: value}").entries(),
            entry ->
                Map.entry(
                    readType(entry.key(), arguments[0]), readType(entry.value(), arguments[1])))
        .forEach(entry -> map.put(entry.getKey(), entry.getValue()));
    return Collections.unmodifiableMap(map);
  }

  private static Object readClass(Value value, Class<?> type) {
    if (type == Value.class) {
      return value;
    }
    Optional<Method> syntax = syntaxOf(type);
    if (syntax.isPresent()) {
      return invoke(syntax.get(), value, value);
    }
    Map<String, Object> choices = choicesOf(type);
    if (!choices.isEmpty()) {
      return Scalars.choice(value, choices);
    }
    return type.isRecord() ? readRecord(value, type) : Scalars.read(value, type);
  }

  private static Constructor<?> canonicalConstructor(Class<?> type) {
    try {
      return type.getDeclaredConstructor(
          Arrays.stream(type.getRecordComponents())
              .map(RecordComponent::getType)
              .toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new LinkageError("every record has a canonical constructor", e);
    }
  }

  private static Object invoke(Executable maker, Value source, @Nullable Object... arguments) {
    try {
      maker.setAccessible(true);
      return maker instanceof Method method
          ? method.invoke(null, arguments)
          : ((Constructor<?>) maker).newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof SluiceException failure) {
        throw failure;
      }
      if (e.getCause() instanceof OwnProcessNeeded needed) {
        throw needed;
      }
      if (e.getCause() instanceof IllegalArgumentException refusal) {
        throw source.mistake(String.valueOf(refusal.getMessage()));
      }
      throw new IllegalStateException("cannot call " + maker, e);
    }
  }
}
