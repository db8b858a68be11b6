package io.idlewind.engine.load.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.load.bundle.Zip;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** Keeps each compilation as a jar in the user's cache, named by all that went into it, so that it is done once. */
final class Compilations {
    private static final String REPORT = "META-INF/idlewind-sources.json";
    private static final Duration KEPT_FOR = Duration.ofDays(30);

    private final Path cache;

    /** A jar of classes, and how they came about. */
    record Compiled(Path jar, SourceCompiler.Report report) {}

    Compilations(Map<String, String> environment) {
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        String caches = environment.getOrDefault("XDG_CACHE_HOME", "");
        cache = (caches.isEmpty() ? Path.of(home, ".cache") : Path.of(caches)).resolve("idlewind/classes");
    }

    Compiled of(Map<String, String> sources, List<Path> jars) throws IOException {
        Path jar = cache.resolve(keyOf(sources, jars) + ".jar");
        if (!Files.isRegularFile(jar)) {
            SourceCompiler compiler = new SourceCompiler(jars);
            NavigableMap<String, byte[]> files = new TreeMap<>();
            files.put(REPORT, Json.write(compiler.compile(sources)).getBytes(UTF_8));
            files.putAll(compiler.classes());
            jar = keep(jar, new Zip(files).read());
        }
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            String report = new String(zip.getInputStream(zip.getEntry(REPORT)).readAllBytes(), UTF_8);
            return new Compiled(jar, Json.read(report, SourceCompiler.Report.class));
        }
    }

    private Path keep(Path jar, byte[] content) throws IOException {
        try {
            Files.createDirectories(cache);
            long stale = Instant.now().minus(KEPT_FOR).toEpochMilli();
            try (Stream<Path> kept = Files.list(cache)) {
                kept.map(Path::toFile)
                        .filter(file ->
                                file.lastModified() < stale && file.getName().endsWith(".jar"))
                        .forEach(File::delete);
            }
            Path partial = Files.write(Files.createTempFile(cache, "partial-", ""), content);
            return Files.move(partial, jar, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException unwritableHome) {
            Path once = Files.write(Files.createTempFile("idlewind-", ".jar"), content);
            once.toFile().deleteOnExit();
            return once;
        }
    }

    private static String keyOf(Map<String, String> sources, List<Path> jars) {
        Hasher key = Hashing.sha256().newHasher().putString(Runtime.version().toString(), UTF_8);
        sources.forEach(
                (path, text) -> key.putString(path, UTF_8).putInt(text.length()).putString(text, UTF_8));
        Stream.concat(
                        jars.stream().map(Path::toFile),
                        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                                .map(File::new))
                .forEach(file -> key.putString(file.getAbsolutePath(), UTF_8)
                        .putLong(file.length())
                        .putLong(file.lastModified()));
        return key.hash().toString();
    }
}
