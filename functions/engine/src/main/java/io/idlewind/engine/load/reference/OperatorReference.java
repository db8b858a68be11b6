package io.idlewind.engine.load.reference;

import io.idlewind.engine.load.KeySpec;
import io.idlewind.engine.load.Keys;
import io.idlewind.engine.operator.Libraries;
import io.idlewind.engine.operator.OperatorType;
import io.idlewind.engine.operator.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The Markdown reference of the operators and of the keys around them, generated from their declarations. */
public final class OperatorReference {
    private OperatorReference() {}

    public static String markdown(Libraries libraries) {
        StringBuilder page = new StringBuilder("""
                # Operator reference

                Generated from the operators' own declarations. An operator answers to its name under any import path.
                A *templated* argument is rendered with Jinja before each try.

                """);
        page.append(libraries.operators().stream()
                .map(operator -> operator.javaType().getSimpleName())
                .map(name -> "[" + name + "](#" + name.toLowerCase(Locale.ROOT) + ")")
                .collect(Collectors.joining(" · ", "", "\n")));
        page.append(keys("Keys of a DAG", Keys.DAG))
                .append(keys("Keys of a group", Keys.GROUP))
                .append(keys("Keys of every task", Keys.TASK))
                .append(keys("Keys of every sensor", Keys.SENSOR));
        libraries.operators().forEach(operator -> page.append('\n').append(markdown(operator)));
        return page.toString();
    }

    /** The section on one operator. */
    public static String markdown(OperatorType operator) {
        List<String> names = Shapes.namesOf(operator);
        StringBuilder section = new StringBuilder("## " + names.getFirst() + "\n\n");
        section.append((Shapes.docOf(operator) + also(names.subList(1, names.size()))).strip());
        if (Shapes.isSensor(operator)) {
            section.append(" It takes the [keys of every sensor](#keys-of-every-sensor).");
        }
        section.append(
                operator.parameters().isEmpty()
                        ? "\n"
                        : "\n\n| Argument | Takes | Default | Meaning |\n|---|---|---|---|\n");
        for (Parameter parameter : operator.parameters()) {
            String fallback = parameter.defaultText() == null
                    ? ""
                    : "`" + (parameter.defaultText().isEmpty() ? "''" : parameter.defaultText()) + "`";
            String files = parameter.templateFiles().stream().allMatch(parameter.doc()::contains)
                    ? ""
                    : " It may name a `" + String.join("` or `", parameter.templateFiles()) + "` file.";
            section.append(row(
                    "`" + parameter.name() + "`",
                    Shapes.inWords(parameter.type()) + (parameter.templated() ? ", templated" : ""),
                    parameter.required() ? "required" : fallback,
                    parameter.doc() + files + also(parameter.aliases())));
        }
        return section.toString();
    }

    private static String keys(String title, Keys keys) {
        StringBuilder section = new StringBuilder("\n## " + title + "\n\n| Key | Takes | Meaning |\n|---|---|---|\n");
        for (KeySpec key : keys.all()) {
            String all = "`" + String.join("`, `", key.spellings()) + "`";
            section.append(
                    switch (key.shape()) {
                        case PASSED_OVER -> row(all, "", "Accepted and passed over.");
                        case UNSUPPORTED -> row(all, "", "No effect, and `validate` says so: " + key.doc() + ".");
                        default ->
                            row("`" + key.name() + "`", Shapes.inWords(key.shape()), key.doc() + also(key.aliases()));
                    });
        }
        return section.toString();
    }

    private static String also(List<String> aliases) {
        return aliases.isEmpty() ? "" : " Also written `" + String.join("`, `", aliases) + "`.";
    }

    private static String row(String... cells) {
        return Arrays.stream(cells)
                .map(cell -> cell.replace("|", "\\|").replace('\n', ' ').strip())
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
