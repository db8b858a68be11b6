package io.idlewind.operators.core;

import java.nio.charset.Charset;
import java.util.stream.Stream;

/** Charsets by Java's names or Python's, such as {@code latin-1} and {@code euc_kr}. */
public final class Encodings {
    private Encodings() {}

    /** The argument's name is for the error. */
    public static Charset named(String name, String argument) {
        // To Java, cp949 is IBM's code page; to Python it is Microsoft's.
        String known = name.equalsIgnoreCase("cp949") ? "ms949" : name;
        return Stream.of(known, known.replace('_', '-'), known.replaceAll("[-_]", ""))
                .filter(spelling -> spelling.matches("\\p{Alnum}[\\w.:+-]*") && Charset.isSupported(spelling))
                .findFirst()
                .map(Charset::forName)
                .orElseThrow(() -> new IllegalArgumentException(
                        argument + " '" + name + "' is not known; use a name such as utf-8 or latin-1"));
    }
}
