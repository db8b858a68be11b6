package io.idlewind.operators.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.TaskState;
import io.idlewind.operators.TestDag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileSensorTest {
    @TempDir
    Path bundle;

    @TempDir
    Path disk;

    @BeforeEach
    void fillDisk() throws IOException {
        new TestDag(disk).file("in/2024/03/a1.csv", "").file("in/{b}.txt", "").file("hidden/.part", "");
        Files.createDirectories(disk.resolve("empty/inner"));
        Files.createSymbolicLink(disk.resolve("in/2024/loop"), disk.resolve("in"));
    }

    @ParameterizedTest
    @CsvSource({
        "in/2024/03/a1.csv, false, true",
        "in/*/0?/[a-c][!2].c*, false, true",
        "in/*/03/a[!1].csv, false, false",
        "in/{b}.*, false, true",
        "in/**/*.csv, false, false",
        "in/**/*.csv, true, true",
        "in/**/*.txt, true, true",
        "in/**/*.json, true, false",
        "in/*.txt/, false, false",
        "in, false, true",
        "empty, false, false",
        "hidden/*, false, false",
        "hidden/.*, false, true",
        "absent/*, false, false"
    })
    void findsWhatPythonsGlobWould(String pattern, boolean recursive, boolean found) {
        TestDag.Task sensor = sense("filepath: '" + disk + "/" + pattern + "'\nrecursive: " + recursive);

        assertThat(sensor.state()).isEqualTo(found ? TaskState.SUCCESS : TaskState.SKIPPED);
    }

    @Test
    void aRelativePathStartsFromTheConnection() {
        assertThat(sense("filepath: in/*.txt\nfs_conn_id: landing").state()).isEqualTo(TaskState.SUCCESS);
        assertThat(sense("filepath: in/*.txt\nfs_conn_id: other").failure()).contains("no connection 'other'");
    }

    private TestDag.Task sense(String keys) {
        return new TestDag(bundle)
                .connection("landing", "{\"conn_type\": \"fs\", \"extra\": {\"path\": \"" + disk + "\"}}")
                .runTask("operator: FileSensor\npoke_interval: 60\ntimeout: 1\nsoft_fail: true\n" + keys);
    }
}
