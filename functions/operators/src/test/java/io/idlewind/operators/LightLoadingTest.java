package io.idlewind.operators;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Validating a DAG reads its operators' declarations, and must not pay for the libraries that they run on. */
class LightLoadingTest {
    @ParameterizedTest
    @ValueSource(strings = {"s3.S3Library", "sql.SqlLibrary", "http.HttpLibrary"})
    void operatorsLoadWithoutTheSdkOrADriver(String library) throws Exception {
        List<URL> light = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.matches(".*(awssdk|postgresql|mariadb|xerial).*\\.jar")) {
                light.add(Path.of(entry).toUri().toURL());
            }
        }
        try (URLClassLoader classes =
                new URLClassLoader(light.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Object instance = classes.loadClass("io.idlewind.operators." + library)
                    .getConstructor()
                    .newInstance();
            List<?> types = (List<?>) instance.getClass().getMethod("types").invoke(instance);

            assertThat(types.stream().map(type -> (Class<?>) type).filter(Class::isRecord))
                    .isNotEmpty()
                    .allSatisfy(operator ->
                            assertThat(operator.getDeclaredConstructors()).hasSize(1));
        }
    }
}
