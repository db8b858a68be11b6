package io.idlewind.cli.command;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name one DAG in a file or folder, whether or not it has been deployed. */
final class DagFileArguments {
    static final String PATH = "A DAG file, or a folder of them.";

    @Parameters(index = "0", paramLabel = "PATH", description = PATH)
    Path path;

    @Option(names = "--dag", paramLabel = "ID", description = "The DAG, if there are several.")
    @Nullable
    String dagId;
}
