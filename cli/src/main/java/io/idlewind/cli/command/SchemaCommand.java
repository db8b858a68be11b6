package io.idlewind.cli.command;

import io.idlewind.engine.load.reference.DagSchema;
import io.idlewind.engine.operator.Libraries;
import picocli.CommandLine.Command;

@Command(
        description = "Print the JSON Schema of a DAG file, for editors.",
        footer = {"%nExample:", "  idlewind schema > dag.schema.json"})
final class SchemaCommand extends Action {
    @Override
    protected int run(Session session) {
        session.terminal().print(DagSchema.json(Libraries.builtIn()).strip());
        return OK;
    }
}
