package io.idlewind.engine.tries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JavaType;
import com.google.common.io.ByteStreams;
import io.idlewind.api.TaskFailure;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.port.Blobs;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The XComs of one try: listed in its record, or in the blob {@code index} if even the list is too large for that. */
public record XComBag(
        @Nullable Map<String, Entry> entries, @Nullable String index) {
    /**
     * One value: its JSON, or the key of the blob that holds it.
     *
     * @param textBytes set if the blob is a string's UTF-8, which is read in far less memory than its JSON would be
     * @param type the Java type that the value had, unless plain JSON says as much
     */
    public record Entry(
            @Nullable String json,
            @Nullable String blob,
            @Nullable Integer textBytes,
            @Nullable String type) {
        Entry typed(@Nullable String name) {
            return new Entry(json, blob, textBytes, name);
        }

        public @Nullable Object read(Blobs blobs) {
            return read(blobs, Json.VALUES.constructType(Object.class));
        }

        /** Reads straight into the type, since a large list takes several times the memory as maps. */
        public @Nullable Object read(Blobs blobs, JavaType as) {
            try {
                if (blob == null) {
                    return Json.VALUES.readValue(requireNonNull(json), as);
                }
                try (InputStream in = blobs.open(blob)
                        .orElseThrow(() -> new IOException("the stored XCom " + blob + " is missing"))) {
                    if (textBytes == null) {
                        return Json.VALUES.readValue(in, as);
                    }
                    byte[] text = new byte[textBytes];
                    ByteStreams.readFully(in, text);
                    String string = new String(text, UTF_8);
                    return as.isTypeOrSuperTypeOf(String.class) ? string : Json.VALUES.convertValue(string, as);
                }
            } catch (JsonProcessingException e) {
                throw new TaskFailure(
                        "an XCom does not fit the type " + as.toCanonical() + ": " + e.getOriginalMessage(), e);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** The entries of a try, by key. */
    public static Map<String, Entry> of(Try attempt, Blobs blobs) {
        XComBag bag = attempt.output().xcom();
        if (bag != null && bag.index != null) {
            bag = Json.read(new String(blobs.read(bag.index), UTF_8), XComBag.class);
        }
        return bag == null || bag.entries == null ? Map.of() : bag.entries;
    }
}
