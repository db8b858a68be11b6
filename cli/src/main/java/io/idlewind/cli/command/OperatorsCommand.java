package io.idlewind.cli.command;

import io.idlewind.api.Doc;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.terminal.Columns;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.load.reference.OperatorReference;
import io.idlewind.engine.operator.Libraries;
import io.idlewind.engine.operator.OperatorType;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "List the operators, or show the arguments of one.",
        footer = {"%nExamples:", "  idlewind operators", "  idlewind operators S3KeySensor"})
final class OperatorsCommand extends Action {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = "An operator, with or without its import path.")
    @Nullable
    String name;

    @Override
    protected int run(Session session) {
        Libraries libraries = Libraries.builtIn();
        if (name != null) {
            OperatorType operator = libraries
                    .operator(name.substring(name.lastIndexOf('.') + 1))
                    .orElseThrow(
                            () -> new BadInput("there is no operator '" + name + "'; `idlewind operators` lists them"));
            return answer(
                    session.terminal(),
                    asJson(operator),
                    OperatorReference.markdown(operator).strip());
        }
        List<Fields> operators =
                libraries.operators().stream().map(OperatorsCommand::asJson).toList();
        Columns table = new Columns("OPERATOR", "");
        operators.forEach(operator -> table.add(operator.get("name"), operator.get("description")));
        return list(session.terminal(), operators, table);
    }

    private static Fields asJson(OperatorType operator) {
        Doc doc = operator.javaType().getAnnotation(Doc.class);
        return new Fields()
                .with("name", operator.javaType().getSimpleName())
                .with("description", doc == null ? "" : doc.value())
                .with(
                        "arguments",
                        operator.parameters().stream()
                                .map(argument -> new Fields()
                                        .with("name", argument.name())
                                        .with("required", argument.required())
                                        .with("default", argument.defaultText())
                                        .with("templated", argument.templated())
                                        .with("description", argument.doc()))
                                .toList());
    }
}
