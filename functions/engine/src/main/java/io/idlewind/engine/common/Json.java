package io.idlewind.engine.common;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.UncheckedIOException;

/** JSON for records and for users' values. Plain values are maps, lists, strings, numbers, booleans and null. */
public final class Json {
    /** For users' values: nulls are kept, times are ISO 8601 text, and neither a fraction nor a null becomes an int. */
    public static final ObjectMapper VALUES = builder()
            .annotationIntrospector(new ForeignAnnotations())
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    /** For the engine's records. A null component is left out, and only components are written. */
    public static final ObjectMapper RECORDS = builder()
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .addModule(new EpochMicros())
            .build();

    /** The layout of stored records and messages. Raise it, with a migration, when a release changes either. */
    public static final int FORMAT = 1;

    private Json() {}

    private static JsonMapper.Builder builder() {
        StreamReadConstraints limits = StreamReadConstraints.builder()
                .maxStringLength(Limits.XCOM_BYTES)
                .build();
        return JsonMapper.builder(
                        JsonFactory.builder().streamReadConstraints(limits).build())
                .addModule(new JavaTimeModule())
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .disable(
                        SerializationFeature.WRITE_DATES_AS_TIMESTAMPS,
                        SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS);
    }

    public static String write(Object record) {
        try {
            return RECORDS.writeValueAsString(record);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Throws {@link BadInput} if the text is not JSON of that type. */
    public static <T> T read(String text, Class<T> type) {
        try {
            T value = RECORDS.readValue(text, type);
            if (value == null) {
                throw new BadInput("unreadable JSON: it is null");
            }
            return value;
        } catch (JsonProcessingException e) {
            throw new BadInput("unreadable JSON: " + e.getOriginalMessage(), e);
        }
    }
}
