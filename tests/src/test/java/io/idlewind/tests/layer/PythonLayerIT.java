package io.idlewind.tests.layer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import io.idlewind.api.TaskState;
import io.idlewind.api.XCom;
import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.run.Run;
import io.idlewind.tests.aws.EmulatedStack;
import io.idlewind.tests.aws.Emulator;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds a layer for this machine, and runs tasks from it under the packaged worker. */
class PythonLayerIT {
    private static final boolean ARM = System.getProperty("os.arch").equals("aarch64");

    private static final String DAG = """
            layer:
              schedule: null
              tasks:
                function: {operator: PythonOperator, python_callable: jobs.describe}
                command: {operator: BashOperator, bash_command: greet}
            """;

    private static final String JOBS = """
            import bz2, ctypes, decimal, hashlib, lzma, os, pyexpat, sqlite3, ssl, sys, uuid, zlib
            import greeter

            def describe():
                return [os.path.realpath(sys.executable), greeter.GREETING, os.path.exists(decimal.__cached__)]
            """;

    @TempDir
    Path folder;

    /** JUnit would warn of each link that leads out of the folder. */
    @AfterEach
    void removeTheLinksToPrograms() throws IOException {
        Bundles.remove(folder.resolve("bin"));
    }

    @Test
    void aPythonTaskRunsWithNoOtherPythonOnThePath() throws Exception {
        assumeTrue(System.getProperty("os.name").equals("Linux"), "a layer runs on Linux only");
        assumeTrue(programs().containsKey("micromamba"), "micromamba, which builds the layer, is not on the path");
        Path layer = folder.toRealPath().resolve("opt");
        Path dags = Files.createDirectory(folder.resolve("dags"));
        Files.writeString(dags.resolve("layer.yaml"), DAG);
        Files.writeString(dags.resolve("jobs.py"), JOBS);

        try (EmulatedStack aws = new EmulatedStack(
                Map.of(), Map.of("PATH", systemWithoutPython() + File.pathSeparator + layer.resolve("bin")))) {
            Files.writeString(folder.resolve("requirements.txt"), "--no-index\n" + wheel() + "\n");
            execute(
                    Emulator.ROOT.resolve("infra/python-layer").toString(),
                    "--architecture",
                    ARM ? "arm64" : "x86_64",
                    "--requirements",
                    "requirements.txt");
            execute("unzip", "-q", "python-layer.zip", "-d", layer.toString());
            aws.deploy(dags);
            Run run = aws.await(aws.start("layer"));

            Inspector inspector = aws.engine().inspector();
            Map<String, Object> results = new HashMap<>();
            inspector.inDetail(run, inspector.tasks(run)).forEach(task -> {
                assertThat(task.state()).as(inspector.log(task.attempt(), 0)).isEqualTo(TaskState.SUCCESS);
                results.put(task.ref().id(), inspector.xcom(task.attempt()).get(XCom.RETURN_VALUE));
            });
            assertThat(results)
                    .isEqualTo(Map.of(
                            "function",
                            List.of(layer + "/python-runtime/bin/python3.13", "hello", true),
                            "command",
                            "hello"));
        }
    }

    /** It is for an older C library than Lambda's, as most published wheels are. */
    private Path wheel() throws IOException {
        String tag = "cp313-cp313-manylinux_2_28_" + (ARM ? "aarch64" : "x86_64");
        Map<String, String> files = Map.of(
                "greeter.py", "GREETING = 'hello'\ndef main():\n    print(GREETING)\n",
                "greeter-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: greeter\nVersion: 1.0\n",
                "greeter-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: " + tag + "\n",
                "greeter-1.0.dist-info/entry_points.txt", "[console_scripts]\ngreet = greeter:main\n",
                "greeter-1.0.dist-info/RECORD", "");
        Path wheel = folder.resolve("greeter-1.0-" + tag + ".whl");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(wheel))) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue().getBytes(UTF_8));
            }
        }
        return wheel;
    }

    private Path systemWithoutPython() throws IOException {
        Path bin = Files.createDirectory(folder.resolve("bin"));
        for (Map.Entry<String, Path> program : programs().entrySet()) {
            if (!program.getKey().startsWith("python")) {
                Files.createSymbolicLink(bin.resolve(program.getKey()), program.getValue());
            }
        }
        return bin;
    }

    /** What is on this process's path, by name. */
    private static Map<String, Path> programs() {
        return Splitter.on(File.pathSeparator)
                .splitToStream(System.getenv("PATH"))
                .flatMap(entry -> Stream.ofNullable(new File(entry).listFiles()).flatMap(Stream::of))
                .filter(file -> file.getName().matches("[\\w.+-]+"))
                .collect(Collectors.toMap(File::getName, file -> file.toPath().toAbsolutePath(), (first, _) -> first));
    }

    private void execute(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
