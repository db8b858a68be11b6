package io.idlewind.cli.command;

import picocli.CommandLine.Parameters;

/** The argument that names a known DAG. */
class DagArgument {
    @Parameters(index = "0", paramLabel = "DAG", description = "The DAG's id.")
    String dagId;
}
