package io.idlewind.engine.bundle;

import io.idlewind.engine.common.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a bundle with Java in it says of itself.
 *
 * @param classPath its jars, in order
 * @param dags the method that builds each DAG, as {@code com.acme.Etl#dag}, by DAG id
 */
public record JavaIndex(List<String> classPath, Map<String, String> dags) {
    /** No file of a user's can have this name, since hidden files stay out of bundles. */
    public static final String PATH = ".idlewind/java.json";

    static JavaIndex in(Path bundle) throws IOException {
        Path file = bundle.resolve(PATH);
        return Files.exists(file)
                ? Json.read(Files.readString(file), JavaIndex.class)
                : new JavaIndex(List.of(), Map.of());
    }
}
