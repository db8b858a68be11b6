package io.idlewind.engine.tries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.io.ByteSource;
import io.idlewind.engine.port.Blobs;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A try's log: its latest text, after a chain of blobs that hold the rest. Each blob starts with a line that names the
 * one before it, so the record stays small however long the log, and the end is the quickest part to read.
 *
 * @param length of the whole log, in characters
 */
public record LogText(@Nullable String blob, String tail, long length) {
    public static final LogText EMPTY = new LogText(null, "", 0);

    /** The text from a position to the end. */
    public String readFrom(long position, Blobs blobs) {
        return read(position, length, blobs);
    }

    /** The text from one position up to another. The blobs after it are passed through, and not kept. */
    public String read(long from, long to, Blobs blobs) {
        long start = length - tail.length();
        Deque<String> parts = new ArrayDeque<>(List.of(overlap(tail, from - start, to - start)));
        for (String next = blob; next != null && start > from; ) {
            String part = new String(blobs.read(next), UTF_8);
            int endOfName = part.indexOf('\n');
            String text = part.substring(endOfName + 1);
            start -= text.length();
            parts.addFirst(overlap(text, from - start, to - start));
            next = endOfName == 0 ? null : part.substring(0, endOfName);
        }
        return String.join("", parts);
    }

    private static String overlap(String text, long from, long to) {
        int end = Math.clamp(to, 0, text.length());
        return text.substring(Math.clamp(from, 0, end), end);
    }

    LogText plus(String text) {
        return new LogText(blob, tail + text, length + text.length());
    }

    /** Moves the tail into a new blob. */
    LogText spill(String key, Blobs blobs) {
        blobs.put(key, ByteSource.wrap((requireNonNullElse(blob, "") + "\n" + tail).getBytes(UTF_8)));
        return new LogText(key, "", length);
    }
}
