package io.idlewind.engine.work;

import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Sensitive;
import io.idlewind.engine.tries.Redactor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** A value cut short for display. It is masked before it is cut, so that no part of a secret shows. */
final class Preview {
    private static final int SHOWN_CHARS = 2000;
    private static final int READ_CHARS = 64 << 10;

    private Preview() {}

    static String of(@Nullable Object value, Redactor redactor) {
        String text = value instanceof String string ? string : startOfJson(Sensitive.maskKeys(value));
        boolean whole = text.length() < READ_CHARS;
        String masked = whole ? redactor.mask(text) : redactor.maskStart(text.substring(0, READ_CHARS));
        if (whole && masked.length() <= SHOWN_CHARS) {
            return masked;
        }
        int end = Math.min(masked.length(), SHOWN_CHARS);
        return masked.substring(0, end > 0 && Character.isHighSurrogate(masked.charAt(end - 1)) ? end - 1 : end) + "…";
    }

    private static String startOfJson(@Nullable Object value) {
        StringBuilder start = new StringBuilder();
        Writer firstPart = new Writer() {
            @Override
            public void write(char[] chars, int offset, int length) {
                start.append(chars, offset, Math.min(length, READ_CHARS - start.length()));
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        try {
            Json.VALUES.writeValue(firstPart, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return start.toString();
    }
}
