package io.idlewind.engine.template;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.hubspot.jinjava.interpret.InterpretException;
import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.tree.Node;
import io.idlewind.api.TaskContext;
import java.time.DateTimeException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** One run of a template on Jinjava's interpreter, with the output and the scope that its statements share. */
final class Rendering extends JinjavaInterpreter {
    private static final int MAX_DEPTH = 100;

    private final AirflowContext airflow;
    private final Function<String, Optional<String>> files;
    private final boolean keepsTypes;
    private Output out = new Output();
    private Scope scope;
    private int depth;

    private Rendering(TaskContext task, Templates.Settings settings, boolean keepsTypes) {
        super(Tags.Engine.JINJAVA, Tags.Engine.newContext(), Tags.Engine.JINJAVA.getGlobalConfig());
        this.airflow = new AirflowContext(task, settings);
        this.files = settings.files();
        this.keepsTypes = keepsTypes;
        this.scope = new Scope(airflow::find);
    }

    static Output of(String text, TaskContext task, Templates.Settings settings, boolean keepsTypes) {
        Rendering rendering = new Rendering(task, settings, keepsTypes);
        rendering.render(nodes(text), rendering.scope);
        return rendering.out;
    }

    void render(List<Node> nodes, Scope inner) {
        Scope outer = scope;
        scope = inner;
        for (Node node : nodes) {
            Budget.work(2);
            try {
                String text = node.render(this).getValue();
                if (!text.isEmpty()) {
                    print(text);
                }
            } catch (InterpretException e) {
                // Jinjava wraps whatever a tag throws. By itself it throws only when the thread is interrupted.
                throw e.getCause() instanceof RuntimeException cause ? cause : new Fault(Budget.INTERRUPTED);
            }
        }
        scope = outer;
    }

    void run(Statement statement) {
        try {
            statement.action().accept(this, scope);
        } catch (Fault fault) {
            throw fault.at(statement.place());
        } catch (DateTimeException | IllegalArgumentException e) {
            throw new Fault(String.valueOf(e.getMessage())).at(statement.place());
        } catch (ArithmeticException _) {
            throw new Fault("a number is out of range").at(statement.place());
        }
    }

    void print(Object value) {
        if (keepsTypes) {
            out.printNative(value);
        } else {
            out.print(value);
        }
    }

    /** What the nodes print, as a value. */
    Object capture(List<Node> nodes, Scope inner) {
        Output captured = capture(() -> render(nodes, inner));
        return keepsTypes ? Literals.typed(captured.toNative()) : captured.toValue();
    }

    Output capture(Runnable printing) {
        Output outer = out;
        out = new Output();
        printing.run();
        Output captured = out;
        out = outer;
        return captured;
    }

    /** Returns false if the bundle has no such file. */
    boolean renderFile(String name, Scope inner) {
        if (Splitter.on('/').splitToList(name).contains("..")) {
            throw new Fault("a template's name cannot contain '..'; add its folder to template_searchpath");
        }
        Optional<String> text = files.apply(name);
        return text.isPresent()
                && nested(() -> {
                    Budget.scan(text.get());
                    try {
                        render(
                                nodes(Templates.normalize(
                                        CharMatcher.is('\uFEFF').trimLeadingFrom(text.get()))),
                                inner);
                        return true;
                    } catch (Fault fault) {
                        throw fault.inFile(name);
                    }
                });
    }

    <T> T nested(Supplier<T> macroOrFile) {
        Budget.pass();
        depth++;
        if (depth > MAX_DEPTH) {
            throw new Fault(
                    "macros or includes are nested more than " + MAX_DEPTH + " deep; give the recursion an end");
        }
        T result = macroOrFile.get();
        depth--;
        return result;
    }

    Scope bareScope() {
        return new Scope(airflow::global);
    }

    private static List<Node> nodes(String text) {
        Program program = Program.of(text);
        if (!program.problems().isEmpty()) {
            throw Fault.located(program.problems().getFirst());
        }
        return program.nodes();
    }
}
