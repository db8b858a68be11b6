package io.idlewind.tests.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.api.client.AWSLambda;
import com.amazonaws.services.lambda.runtime.serialization.PojoSerializer;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The zip that the template deploys, unpacked beside Lambda's runtime client. */
final class FunctionPackage {
    private FunctionPackage() {}

    static Path zip() throws IOException {
        return Emulator.ROOT.resolve(
                Emulator.template().json().at("/Globals/Function/CodeUri").asText());
    }

    /** Returns the class path. Of the tests' own classes it holds only the recorder and the tasks that misbehave. */
    static String unpack(Path folder) throws IOException {
        try (ZipFile zip = new ZipFile(zip().toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (!entry.isDirectory()) {
                    copy(zip.getInputStream(entry), folder.resolve(entry.getName()));
                }
            }
        }
        for (Class<?> extra : List.of(CallRecorder.class, Hog.class)) {
            String file = extra.getName().replace('.', '/') + ".class";
            copy(extra.getResourceAsStream("/" + file), folder.resolve(file));
        }
        copy(
                new ByteArrayInputStream(CallRecorder.class.getName().getBytes(UTF_8)),
                folder.resolve("software/amazon/awssdk/global/handlers/execution.interceptors"));
        return String.join(
                File.pathSeparator,
                jarOf(AWSLambda.class),
                jarOf(PojoSerializer.class),
                folder + "/lib/*",
                folder.toString());
    }

    private static void copy(InputStream content, Path file) throws IOException {
        try (content) {
            Files.createDirectories(file.getParent());
            Files.copy(content, file);
        }
    }

    private static String jarOf(Class<?> type) {
        return Path.of(URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString()))
                .toString();
    }
}
