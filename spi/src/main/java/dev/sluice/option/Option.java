package dev.sluice.option;

import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One option of an options record. Parsing and the manual both work from it. */
public record Option(RecordComponent component) {
  /** The JVM makes a record's components, and parses their annotations, anew on every call. */
  private static final ClassValue<List<Option>> DECLARED =
      new ClassValue<>() {
        @Override
        protected List<Option> computeValue(Class<?> recordType) {
          return Arrays.stream(recordType.getRecordComponents()).map(Option::new).toList();
        }
      };

  private static final Pattern WORD_BREAK = Pattern.compile("(?<=[a-z])(?=[A-Z])|_");

  /** The options of a record in the order declared, with those that are {@link Inline}. */
  public static List<Option> of(Class<?> recordType) {
    Set<String> names = new HashSet<>();
    return flatten(List.of(recordType)).stream().filter(one -> names.add(one.name())).toList();
  }

  /** The components of the record itself. */
  public static List<Option> declaredBy(Class<?> recordType) {
    return DECLARED.get(recordType);
  }

  /** Each declaration once, even if several records inline it. Two may still have one name. */
  static List<Option> flatten(List<Class<?>> recordTypes) {
    Map<Method, Option> options = new LinkedHashMap<>();
    for (Class<?> type : recordTypes) {
      for (Option part : declaredBy(type)) {
        for (Option option : part.isInline() ? flatten(part.inlinedTypes()) : List.of(part)) {
          options.putIfAbsent(option.component.getAccessor(), option);
        }
      }
    }
    return List.copyOf(options.values());
  }

  boolean isInline() {
    return component.isAnnotationPresent(Inline.class);
  }

  List<Class<?>> inlinedTypes() {
    if (component.getType() != OptionRecords.class) {
      return List.of(component.getType());
    }
    try {
      return component.getAnnotation(Inline.class).value().getConstructor().newInstance().get();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The values that change nothing, as YAML. */
  Stream<String> neutralValues() {
    return Stream.concat(
        defaultValue().stream(),
        Stream.ofNullable(component.getAnnotation(Neutral.class)).map(Neutral::value));
  }

  /**
   * How a job spells a Java name: {@code groupBy} and {@code GROUP_BY} are {@code group-by}. A Java
   * keyword takes an underscore at its end, so {@code case_} is {@code case}.
   */
  public static String spelling(String javaName) {
    return WORD_BREAK
        .matcher(javaName.endsWith("_") ? javaName.substring(0, javaName.length() - 1) : javaName)
        .replaceAll("-")
        .toLowerCase(Locale.ROOT);
  }

  public String name() {
    return spelling(component.getName());
  }

  public AnnotatedType type() {
    return component.getAnnotatedType();
  }

  /** Its value in a record of its type, which need not be public. */
  public @Nullable Object valueIn(Record options) {
    Method accessor = component.getAccessor();
    accessor.setAccessible(true);
    try {
      return accessor.invoke(options);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  public boolean isMain() {
    return component.isAnnotationPresent(Main.class);
  }

  /** Whether this is a main option whose short form may be a mapping. */
  public boolean takesMapping() {
    return isMain() && component.getAnnotation(Main.class).takesMapping();
  }

  boolean isVerbatim() {
    return component.isAnnotationPresent(Verbatim.class);
  }

  public boolean isRequired() {
    return defaultValue().isEmpty() && !type().isAnnotationPresent(Nullable.class);
  }

  /** The default, as YAML. */
  public Optional<String> defaultValue() {
    return Optional.ofNullable(component.getAnnotation(Default.class)).map(Default::value);
  }

  public String doc() {
    return Optional.ofNullable(component.getAnnotation(Doc.class)).map(Doc::value).orElse("");
  }
}
