package io.idlewind.cli.embedded;

import io.idlewind.engine.common.Json;
import io.idlewind.engine.dag.DagRecord;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.flow.Origin;
import io.idlewind.engine.limit.Limit;
import io.idlewind.engine.run.RunRecord;
import io.idlewind.engine.tries.Try;
import java.util.List;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteJDBCLoader;

/** Readies SQLite and Jackson on a second core, while a process that is about to run a DAG is still reading its files. */
public final class WarmUp {
    private WarmUp() {}

    public static void start() {
        Daemons.start("warm-up", () -> {
            try {
                Json.RECORDS.writerFor(DagDefinition.class);
                NativeLibrary.locate();
                SQLiteJDBCLoader.initialize();
                new SQLiteConfig().toProperties();
                for (Class<?> record :
                        List.of(Limit.class, DagRecord.class, Origin.class, RunRecord.class, Try.class)) {
                    Json.RECORDS.writerFor(record);
                    Json.RECORDS.readerFor(record);
                }
            } catch (Exception | LinkageError _) {
                // The command meets the same fault, and reports it.
            }
        });
    }
}
