package io.idlewind.operators.amazon;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.idlewind.api.Aliases;
import io.idlewind.engine.operator.Libraries;
import io.idlewind.engine.operator.OperatorType;
import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class AmazonLibraryTest {
    /** Validation reflects on an operator and constructs it, which makes the JVM verify and initialise it. */
    @Test
    void preparingEveryOperatorLoadsNoClassOfTheSdk() throws Exception {
        List<String> loaded = new CopyOnWriteArrayList<>();
        try (URLClassLoader fresh = new URLClassLoader(classPath(), ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                loaded.add(name);
                return super.findClass(name);
            }
        }) {
            for (Class<?> type : new AmazonLibrary().types()) {
                Class<?> copy = Class.forName(type.getName(), true, fresh);
                fresh.loadClass(OperatorType.class.getName())
                        .getMethod("of", Class.class)
                        .invoke(null, copy);
            }
        }
        assertThat(loaded)
                .contains("io.idlewind.operators.job.AwsJob")
                .noneMatch(name -> name.startsWith("software.amazon"));
    }

    @Test
    void everyNameAndAliasIsFoundThoughOtherNamesLoadNothing() {
        AmazonLibrary library = new AmazonLibrary();
        for (Class<?> type : library.types()) {
            Aliases aliases = type.getAnnotation(Aliases.class);
            assertThat(Lists.asList(type.getSimpleName(), aliases == null ? new String[0] : aliases.value()))
                    .allSatisfy(name -> assertThat(Libraries.builtIn()
                                    .operator(name)
                                    .orElseThrow()
                                    .javaType())
                            .isEqualTo(type));
        }
        assertThat(List.of("BashOperator", "PythonOperator", "SqlHook")).noneMatch(library::mayOffer);
    }

    private static URL[] classPath() throws MalformedURLException {
        List<URL> urls = new ArrayList<>();
        for (String entry :
                Splitter.on(File.pathSeparator).omitEmptyStrings().split(System.getProperty("java.class.path"))) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        return urls.toArray(URL[]::new);
    }
}
