package io.idlewind.engine.common;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Stores times as microseconds since 1970: half the bytes of ISO text, in records that are billed by size. */
final class EpochMicros extends SimpleModule {
    private static final long serialVersionUID = 1L;

    EpochMicros() {
        addSerializer(Instant.class, new JsonSerializer<>() {
            @Override
            public void serialize(Instant time, JsonGenerator out, SerializerProvider provider) throws IOException {
                out.writeNumber(time.getEpochSecond() * 1_000_000 + time.getNano() / 1000);
            }
        });
        addDeserializer(Instant.class, new JsonDeserializer<>() {
            @Override
            public Instant deserialize(JsonParser in, DeserializationContext context) throws IOException {
                return Instant.EPOCH.plus(in.getLongValue(), ChronoUnit.MICROS);
            }
        });
    }
}
