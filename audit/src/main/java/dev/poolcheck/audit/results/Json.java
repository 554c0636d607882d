package dev.poolcheck.audit.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Executable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Serializes the result records to JSON, and reads and validates JSON files. */
public final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .annotationIntrospector(new RequiredUnlessNullable())
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(
                  JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
          // A later release may add fields without incrementing the format number.
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .defaultPrettyPrinter(
              new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")))
          .build();

  /** Accepts comments and trailing commas, and rejects unknown or duplicate fields. */
  private static final JsonMapper HAND_WRITTEN_MAPPER =
      MAPPER
          .rebuild()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_YAML_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
          .build();

  private Json() {}

  public static String toText(Object value) {
    try {
      return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n";
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns a copy of {@code value} with each string replaced by {@code replacer(fieldName,
   * string)}. An array element has the name of its array's field.
   */
  static <T> T replaceStrings(T value, Class<T> type, BinaryOperator<String> replacer) {
    try (var tokens = new TokenBuffer(MAPPER, false)) {
      MAPPER.writeValue(
          new JsonGeneratorDelegate(tokens, false) {
            @Override
            public void writeString(String text) throws IOException {
              JsonStreamContext context = getOutputContext();
              while (context.inArray()) {
                context = context.getParent();
              }
              super.writeString(replacer.apply(context.getCurrentName(), text));
            }
          },
          value);
      return MAPPER.readValue(tokens.asParser(), type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static <T> T readFile(Path file, Class<T> type, String kind, long maxBytes)
      throws InvalidFileException {
    return readFile(MAPPER, file, type, kind, maxBytes);
  }

  static <T> T readHandWrittenFile(Path file, Class<T> type, String kind, long maxBytes)
      throws InvalidFileException {
    return readFile(HAND_WRITTEN_MAPPER, file, type, kind, maxBytes);
  }

  private static <T> T readFile(
      ObjectMapper mapper, Path file, Class<T> type, String kind, long maxBytes)
      throws InvalidFileException {
    JsonNode tree = parseTree(mapper, file, kind, maxBytes);
    JsonNode format = tree.path("format");
    if (!format.isInt() || format.intValue() < 1) {
      throw new InvalidFileException(
          file, "not a poolcheck " + kind + ": it has no format number, as in \"format\": 1");
    }
    if (format.intValue() > Results.FORMAT) {
      throw new InvalidFileException(
          file,
          "a newer poolcheck wrote it in format %d; this one reads up to format %d"
              .formatted(format.intValue(), Results.FORMAT));
    }
    try {
      return mapper.treeToValue(tree, type);
    } catch (JsonProcessingException e) {
      throw new InvalidFileException(
          file,
          findValidationMessage(e)
              .orElseGet(() -> "not a poolcheck " + kind + ": " + describeMappingError(e)));
    }
  }

  private static JsonNode parseTree(ObjectMapper mapper, Path file, String kind, long maxBytes)
      throws InvalidFileException {
    byte[] bytes = readBytes(file, kind, maxBytes);
    try {
      JsonNode tree = mapper.readTree(bytes);
      if (!tree.isMissingNode()) {
        return tree;
      }
    } catch (IOException e) {
      if (!isPrefixOfJson(mapper, bytes)) {
        JsonLocation location =
            e instanceof JsonProcessingException json ? json.getLocation() : null;
        throw new InvalidFileException(
            file, "not valid JSON" + (location == null ? "" : " at line " + location.getLineNr()));
      }
    }
    throw new InvalidFileException(file, "truncated: the JSON ends early");
  }

  /**
   * Returns true if {@code bytes} are a proper prefix of valid JSON, using a non-blocking parser.
   */
  private static boolean isPrefixOfJson(ObjectMapper mapper, byte[] bytes) {
    try (JsonParser parser = mapper.getFactory().createNonBlockingByteArrayParser()) {
      ((ByteArrayFeeder) parser).feedInput(bytes, 0, bytes.length);
      while (parser.nextToken() != JsonToken.NOT_AVAILABLE) {}
      return !parser.getParsingContext().inRoot();
    } catch (IOException e) {
      return false;
    }
  }

  private static byte[] readBytes(Path file, String kind, long maxBytes)
      throws InvalidFileException {
    if (!Files.isRegularFile(file)) {
      throw new InvalidFileException(file, Files.exists(file) ? "not a file" : "no such file");
    }
    try {
      if (Files.size(file) <= maxBytes) {
        return Files.readAllBytes(file);
      }
    } catch (IOException e) {
      throw new InvalidFileException(file, "cannot be read: " + e);
    }
    throw new InvalidFileException(
        file, "larger than the limit of " + (maxBytes >> 20) + " MiB for a " + kind);
  }

  /** Returns the message with which a record's constructor rejected a value, if it did. */
  private static Optional<String> findValidationMessage(JsonProcessingException e) {
    return e instanceof ValueInstantiationException
            && e.getCause() instanceof IllegalArgumentException validationError
        ? Optional.of(String.valueOf(validationError.getMessage()).replaceAll("\\R", " "))
        : Optional.empty();
  }

  private static String describeMappingError(JsonProcessingException e) {
    if (e instanceof JsonMappingException mapping) {
      String field =
          mapping.getPath().stream()
              .map(
                  reference ->
                      reference.getIndex() < 0
                          ? "." + reference.getFieldName()
                          : "[" + reference.getIndex() + "]")
              .collect(Collectors.joining());
      if (e instanceof UnrecognizedPropertyException unknown) {
        return field
            + " is not one of "
            + unknown.getKnownPropertyIds().stream().map(String::valueOf).sorted().toList();
      }
      return field + (e instanceof InvalidNullException ? " is missing" : " has an invalid value");
    }
    return e.getOriginalMessage();
  }

  /** Makes each record component required unless it is {@code @Nullable}. */
  private static final class RequiredUnlessNullable extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
      if (member instanceof AnnotatedParameter parameter
          && parameter.getOwner().getAnnotated() instanceof Executable constructor
          && !constructor.getAnnotatedParameterTypes()[parameter.getIndex()].isAnnotationPresent(
              Nullable.class)) {
        return JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL);
      }
      return super.findSetterInfo(member);
    }
  }
}
