package io.idlewind.engine.tries;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JavaType;
import com.google.common.base.Utf8;
import com.google.common.io.ByteSource;
import com.google.common.io.FileBackedOutputStream;
import io.idlewind.api.TaskFailure;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Limits;
import io.idlewind.engine.port.Blobs;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects a step's XComs. Large values go to blobs at once, under keys that no other step uses. */
public final class XComWriter {
    /** With the log's share this makes 8 KB, past which a put to S3 costs less than the write units. */
    private static final int INLINE_BYTES = 4096;

    private static final int IN_MEMORY_BYTES = 1 << 20;

    private final Blobs blobs;
    private final Supplier<String> newKey;
    private final Map<String, XComBag.Entry> entries;

    public XComWriter(Blobs blobs, Supplier<String> newKey, Map<String, XComBag.Entry> earlier) {
        this.blobs = blobs;
        this.newKey = newKey;
        entries = new LinkedHashMap<>(earlier);
    }

    public void push(String key, @Nullable Object value) {
        XComBag.Entry entry =
                value instanceof String text && text.length() > INLINE_BYTES ? text(key, text) : json(key, value);
        synchronized (this) {
            entries.put(key, entry);
        }
    }

    public synchronized Optional<XComBag.Entry> get(String key) {
        return Optional.ofNullable(entries.get(key));
    }

    /** What the try's record is to hold. */
    public synchronized @Nullable XComBag seal() {
        if (entries.isEmpty()) {
            return null;
        }
        XComBag bag = new XComBag(new LinkedHashMap<>(entries), null);
        byte[] listed = Json.write(bag).getBytes(UTF_8);
        return listed.length <= INLINE_BYTES + 512 ? bag : new XComBag(null, store(ByteSource.wrap(listed)));
    }

    private XComBag.Entry text(String key, String text) {
        if (text.length() > Limits.XCOM_BYTES || Utf8.encodedLength(text) > Limits.XCOM_BYTES) {
            throw tooLarge(key);
        }
        byte[] bytes = text.getBytes(UTF_8);
        return new XComBag.Entry(null, store(ByteSource.wrap(bytes)), bytes.length, null);
    }

    private XComBag.Entry json(String key, @Nullable Object value) {
        FileBackedOutputStream buffer = new FileBackedOutputStream(IN_MEMORY_BYTES);
        try {
            try {
                Bounded out = new Bounded(buffer, key);
                JavaType type = JavaTypes.of(value);
                (JavaTypes.hasTypedItems(type) ? Json.VALUES.writerFor(type) : Json.VALUES.writer())
                        .writeValue(out, value);
                XComBag.Entry entry = out.count <= INLINE_BYTES
                        ? new XComBag.Entry(
                                buffer.asByteSource().asCharSource(UTF_8).read(), null, null, null)
                        : new XComBag.Entry(null, store(buffer.asByteSource()), null, null);
                return entry.typed(JavaTypes.nameOf(type));
            } finally {
                buffer.reset();
            }
        } catch (JsonProcessingException e) {
            throw e.getCause() instanceof TaskFailure failure
                    ? failure
                    : new TaskFailure("XCom '" + key + "' cannot be stored as JSON: " + e.getOriginalMessage(), e);
        } catch (StackOverflowError e) {
            throw new TaskFailure("XCom '" + key + "' cannot be stored as JSON: it holds itself", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String store(ByteSource content) {
        String key = newKey.get();
        blobs.put(key, content);
        return key;
    }

    private static TaskFailure tooLarge(String key) {
        return new TaskFailure("XCom '" + key + "' is past the limit of " + (Limits.XCOM_BYTES >> 20)
                + " MB; write the data to S3 and pass its path");
    }

    private static final class Bounded extends FilterOutputStream {
        private final String key;
        private long count;

        Bounded(OutputStream out, String key) {
            super(out);
            this.key = key;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            count += length;
            if (count > Limits.XCOM_BYTES) {
                throw tooLarge(key);
            }
            out.write(bytes, offset, length);
        }
    }
}
