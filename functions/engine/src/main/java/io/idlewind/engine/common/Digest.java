package io.idlewind.engine.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Names things by their content. */
public final class Digest {
    private Digest() {}

    /** 128 bits of the SHA-256 of the parts' text, in hexadecimal. */
    public static String of(Object... parts) {
        String text = Arrays.stream(parts).map(String::valueOf).collect(Collectors.joining("\n"));
        return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, 32);
    }
}
