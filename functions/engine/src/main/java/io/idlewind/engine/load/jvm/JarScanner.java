package io.idlewind.engine.load.jvm;

import static io.idlewind.engine.load.jvm.SourceCompiler.LAMBDA_RELEASE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import io.idlewind.engine.common.BadInput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Finds the classes of a jar that mention Idlewind's API, without loading any. */
final class JarScanner {
    private static final byte[] MENTION = "io/idlewind/api/".getBytes(UTF_8);
    private static final String CLASS = ".class";
    private static final int VERSION_OFFSET = 6;
    private static final int VERSION_OF_RELEASE_ZERO = 44;

    private JarScanner() {}

    /** Throws {@link BadInput} if a class is too new to run on Lambda. */
    static List<String> candidatesIn(Path jar) throws IOException {
        List<String> names = new ArrayList<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                String path = entry.getName();
                if (!path.endsWith(CLASS) || path.contains("-")) {
                    continue;
                }
                byte[] bytes = zip.getInputStream(entry).readAllBytes();
                if (Bytes.indexOf(bytes, MENTION) >= 0) {
                    requireRunnable(ByteBuffer.wrap(bytes).getShort(VERSION_OFFSET) - VERSION_OF_RELEASE_ZERO);
                    names.add(path.substring(0, path.length() - CLASS.length()).replace('/', '.'));
                }
            }
        }
        Collections.sort(names);
        return names;
    }

    private static void requireRunnable(int release) {
        if (release > LAMBDA_RELEASE) {
            throw new BadInput("it was compiled for Java " + release + ", but must run on Java " + LAMBDA_RELEASE
                    + "; build it with --release " + LAMBDA_RELEASE);
        }
    }
}
