package io.idlewind.engine.load;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Utf8;
import io.idlewind.engine.load.bundle.DagFolder;
import io.idlewind.engine.load.tree.Node;
import io.idlewind.engine.operator.Parameter;
import io.idlewind.engine.template.Templates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks one DAG's templates, and the template files that they name. */
final class TemplateChecks {
    private static final int WORTH_THREADS = 500;

    private final DagFolder folder;
    private final List<String> searched;
    private final Problems problems;
    private final List<Use> unread = new ArrayList<>();
    private final Map<String, Node> files = new HashMap<>();
    private final List<Pull> pulls = new ArrayList<>();

    private record Use(Node template, @Nullable Member reader) {}

    private record Pull(Member reader, String taskId, Node place) {}

    /** Template files are looked for in the folders, in order. */
    TemplateChecks(DagFolder folder, List<String> searched, Problems problems) {
        this.folder = folder;
        this.searched = searched;
        this.problems = problems;
    }

    /**
     * Checks an argument's value, and returns whether any of it is unknown until the task runs.
     *
     * @param reader null for a callback, which may pull from any task
     */
    boolean check(Node value, Parameter parameter, @Nullable Member reader) {
        List<Node> texts = new ArrayList<>();
        value.forEachText(texts::add);
        boolean deferred = false;
        for (Node node : texts) {
            String text = node.text();
            deferred |= PlainValues.isDeferred(text);
            if (!parameter.templated()) {
                if (text.contains("{{") && text.contains("}}")) {
                    problems.warn(
                            node,
                            parameter.name()
                                    + " is not a template field, so {{ … }} stays as written; give a fixed value");
                }
            } else if (Templates.isTemplate(text)) {
                template(node, reader);
            } else if (parameter.templateFiles().stream().anyMatch(text::endsWith)) {
                deferred |= file(node, reader);
            }
        }
        return deferred;
    }

    private boolean file(Node name, @Nullable Member reader) {
        Optional<String> path = searched.stream()
                .map(base -> folder.resolve(base, name.text()))
                .filter(folder.paths()::contains)
                .findFirst();
        if (path.isPresent()) {
            template(files.computeIfAbsent(path.get(), this::read), reader);
        } else if (name.text().matches("\\w[\\w./-]*\\.(sql|sh|bash)")) {
            problems.warn(
                    name,
                    "there is no file " + name.text() + " beside the DAG, so the text is used as written; "
                            + Spelling.advice(
                                    name.text(), folder.paths(), "add the file, or its folder to template_searchpath"));
        }
        return path.isPresent();
    }

    private Node read(String path) {
        Node text = Node.of(folder.text(path), folder.shown(path), 1);
        if (!Utf8.isWellFormed(folder.read(path))) {
            problems.add(Problem.Severity.TASK_ERROR, text.fault("the file is not UTF-8 text; save it as UTF-8"));
        }
        return text;
    }

    void template(Node node, @Nullable Member reader) {
        if (Templates.isTemplate(node.text())) {
            unread.add(new Use(node, reader));
        }
    }

    /** Reads the templates that have been noted since the last call, each text once. */
    void readTemplates() {
        Set<String> texts = new HashSet<>();
        unread.forEach(use -> texts.add(use.template().text()));
        Map<String, Templates.Findings> found = (texts.size() > WORTH_THREADS ? texts.parallelStream() : texts.stream())
                .collect(Collectors.toMap(text -> text, Templates::check));
        for (Use use : unread) {
            Node node = use.template();
            Member reader = use.reader();
            Templates.Findings findings = requireNonNull(found.get(node.text()));
            findings.problems().forEach(fault -> problems.add(Problem.Severity.TASK_ERROR, node.fault(fault)));
            if (reader != null) {
                findings.pulledTaskIds().forEach(taskId -> pulls.add(new Pull(reader, taskId, node)));
            }
        }
        unread.clear();
    }

    /** Warns of XCom that is pulled from a task which may not have run by then. */
    void checkPulls(Outline outline, Supplier<Reach> ancestors) {
        readTemplates();
        for (Pull pull : pulls) {
            Member source = outline.withId(pull.taskId())
                    .filter(member -> !member.isGroup)
                    .orElse(null);
            if (source == null) {
                problems.warn(
                        pull.place(),
                        "XCom is pulled from '" + pull.taskId() + "', which is no task's id; "
                                + outline.advice(pull.taskId()));
            } else if (!source.equals(pull.reader()) && !ancestors.get().includes(pull.reader(), source)) {
                problems.warn(
                        pull.place(),
                        "'" + pull.reader().id + "' pulls XCom from '" + source.id
                                + "', which is not upstream and may not have run; add it to dependencies");
            }
        }
    }
}
