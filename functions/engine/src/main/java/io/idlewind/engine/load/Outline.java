package io.idlewind.engine.load;

import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import io.idlewind.engine.common.Limits;
import io.idlewind.engine.load.bundle.Glob;
import io.idlewind.engine.load.tree.Fault;
import io.idlewind.engine.load.tree.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tasks and groups of a DAG, and what a name means from each place among them. */
final class Outline {
    private static final Pattern ID = Pattern.compile("[\\p{L}\\p{N}\\p{M}_.-]+");
    // Looking for a near name reads every name, which a DAG with thousands of faults cannot afford for each.
    private static final int MOST_SUGGESTIONS = 50;

    final List<Member> tasks = new ArrayList<>();
    /** Each after its parent. */
    final List<Member> groups = new ArrayList<>();

    private final Map<String, Member> byPath = new HashMap<>();
    private final Supplier<NavigableMap<String, Member>> inPathOrder = Suppliers.memoize(() -> new TreeMap<>(byPath));
    private final Map<String, Member> byId = new HashMap<>();
    private final Map<String, List<Member>> byName = new HashMap<>();
    private final Problems problems;

    /** A group as written, inside another or not. */
    private static final class Declared {
        final Node body;
        final @Nullable Declared holder;

        @Nullable
        Member placed;

        boolean visited;

        Declared(Node body, @Nullable Declared holder) {
            this.body = body;
            this.holder = holder;
        }

        String name() {
            return body.get("group_name").text();
        }
    }

    /** Takes a DAG as {@link Factories} leaves it. */
    Outline(Node dag, Problems problems) {
        this.problems = problems;
        List<Declared> declared = new ArrayList<>();
        collect(dag, null, declared);
        int count = dag.get("tasks").list().size()
                + declared.stream()
                        .mapToInt(group -> group.body.get("tasks").list().size())
                        .sum();
        if (Math.max(count, declared.size()) > Limits.TASKS_PER_DAG) {
            throw dag.fault("the DAG passes the limit of " + Limits.TASKS_PER_DAG
                    + " tasks; split it, or map one task over a list with expand");
        }
        Map<String, List<Declared>> named = declared.stream().collect(Collectors.groupingBy(Declared::name));
        declared.forEach(group -> problems.check(() -> place(group, named, 0)));
        addTasks(dag, null);
        declared.stream().filter(group -> group.placed != null).forEach(group -> addTasks(group.body, group.placed));
    }

    static void requireId(String kind, String id, Node place) {
        if (id.length() > Limits.ID_CHARS) {
            throw place.fault(
                    "this " + kind + " id passes the limit of " + Limits.ID_CHARS + " characters; shorten it");
        }
        if (!ID.matcher(id).matches() || id.replace(".", "").isEmpty()) {
            throw place.fault("'" + id + "' cannot be a " + kind + " id; "
                    + (id.contains("{{")
                            ? "a name can only use the item of a for_each"
                            : "use letters, digits, dashes, dots and underscores"));
        }
    }

    static String repeated(String kind, String id, Node first, Node second) {
        return first.file().equals(second.file()) && first.line() == second.line()
                ? "this makes more than one " + kind + " '" + id
                        + "'; put something that differs, such as {{ item.name }}, in the name"
                : "the id '" + id + "' of this " + kind + " is also used at " + first.file() + ":" + first.line()
                        + "; rename one";
    }

    private static void collect(Node owner, @Nullable Declared holder, List<Declared> into) {
        for (Node body : owner.get("task_groups").list()) {
            Declared group = new Declared(body, holder);
            into.add(group);
            collect(body, group, into);
        }
    }

    private @Nullable Member place(Declared group, Map<String, List<Declared>> named, int depth) {
        if (group.placed != null || (group.visited && depth == 0)) {
            return group.placed;
        }
        if (group.visited || depth > Limits.YAML_DEPTH) {
            throw group.body.fault(
                    "the group '" + group.name() + "' has no chain of parents that ends; correct parent_group_name");
        }
        group.visited = true;
        Declared parent = parentOf(group, named);
        group.placed = add(
                new Member(group.name(), group.body, true, parent == null ? null : place(parent, named, depth + 1)));
        return group.placed;
    }

    private static @Nullable Declared parentOf(Declared group, Map<String, List<Declared>> named) {
        Node name = group.body.get("parent_group_name");
        if (name.isNull()) {
            return group.holder;
        }
        List<Declared> all = named.getOrDefault(name.text(), List.of());
        List<Declared> near = all.size() == 1
                ? all
                : all.stream()
                        .filter(other -> Objects.equals(other.holder, group.holder))
                        .toList();
        if (near.size() != 1) {
            throw name.fault(
                    all.isEmpty()
                            ? "there is no group '" + name.text() + "'; "
                                    + Spelling.advice(name.text(), named.keySet(), "add it to task_groups")
                            : "several groups are named '" + name.text()
                                    + "'; write this group inside the one that you mean");
        }
        return near.getFirst();
    }

    private void addTasks(Node owner, @Nullable Member holder) {
        for (Node body : owner.get("tasks").list()) {
            Node group = body.get("task_group_name");
            Member parent = group.isNull()
                    ? holder
                    : problems.attempt(() -> group(group, holder)).orElse(holder);
            Member task = add(new Member(body.get("task_id").text(), body, false, parent));
            task.index = tasks.size();
            tasks.add(task);
            for (Member above = parent; above != null; above = above.parent) {
                above.tasks.add(task);
            }
        }
    }

    private Member add(Member member) {
        String kind = member.isGroup ? "group" : "task";
        problems.check(() -> requireId(kind, member.id, member.body));
        Member other = byId.putIfAbsent(member.id, member);
        if (other != null) {
            problems.error(member.body, repeated(kind, member.id, other.body, member.body));
            return member;
        }
        byPath.putIfAbsent(member.path, member);
        byName.computeIfAbsent(member.name, _ -> new ArrayList<>(1)).add(member);
        if (member.isGroup) {
            groups.add(member);
        }
        return member;
    }

    private Member group(Node name, @Nullable Member scope) {
        return find(name, scope, member -> member.isGroup)
                .orElseThrow(() -> name.fault("there is no group '" + name.text() + "'; "
                        + Spelling.advice(
                                name.text(),
                                groups.stream().map(group -> group.name).toList(),
                                "add it to task_groups")));
    }

    Optional<Member> withId(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** What a member means by a name, or by a pattern with {@code *}. */
    List<Member> resolve(Node name, Member from) {
        if (!name.text().contains("*")) {
            return List.of(find(name, from).orElseThrow(() -> unknown(name)));
        }
        Pattern pattern = Pattern.compile(Glob.regex(name.text()));
        for (Member scope = from.parent; ; scope = scope.parent) {
            List<Member> matches = matching(name.text(), pattern, scope == null ? "" : scope.path + ".", from);
            if (!matches.isEmpty()) {
                return matches;
            }
            if (scope == null) {
                throw name.fault("no task or group matches '" + name.text() + "'; correct the pattern");
            }
        }
    }

    /** A star stays within one level, so a pattern matches a group rather than each task in it. */
    private List<Member> matching(String glob, Pattern pattern, String prefix, Member from) {
        int levels = dots(prefix + glob);
        String start = prefix + glob.substring(0, CharMatcher.anyOf("*?[").indexIn(glob));
        String end = glob.substring(CharMatcher.anyOf("*?]").lastIndexIn(glob) + 1);
        return inPathOrder.get().subMap(start, start + Character.MAX_VALUE).values().stream()
                .filter(member -> member.path.endsWith(end) && dots(member.path) == levels && !from.isWithin(member))
                .filter(member ->
                        pattern.matcher(member.path.substring(prefix.length())).matches())
                .toList();
    }

    private static int dots(String text) {
        return CharMatcher.is('.').countIn(text);
    }

    /** A name means the nearest member that has it, and the asker itself only if there is no other. {@code /id} is exact. */
    Optional<Member> find(Node name, Member from) {
        return find(name, from.parent, member -> !from.isWithin(member)).or(() -> find(name, from.parent, _ -> true));
    }

    private Optional<Member> find(Node name, @Nullable Member innermost, Predicate<Member> wanted) {
        String text = name.text();
        if (text.startsWith("/")) {
            return withId(text.substring(1)).filter(wanted);
        }
        for (Member scope = innermost; scope != null; scope = scope.parent) {
            Member member = byPath.get(scope.path + "." + text);
            if (member != null && wanted.test(member)) {
                return Optional.of(member);
            }
        }
        Member exact = byPath.getOrDefault(text, byId.get(text));
        if (exact != null && wanted.test(exact)) {
            return Optional.of(exact);
        }
        List<Member> anywhere = byName.getOrDefault(text, List.of()).stream()
                .filter(wanted)
                .limit(2)
                .toList();
        if (anywhere.size() > 1) {
            throw name.fault("'" + text + "' could mean " + anywhere.get(0).path + " or " + anywhere.get(1).path
                    + "; write it in full");
        }
        return anywhere.stream().findFirst();
    }

    Fault unknown(Node name) {
        return name.fault("there is no task or group '" + name.text() + "'; " + advice(name.text()));
    }

    String advice(String name) {
        List<Member> sameName = byName.getOrDefault(name, List.of());
        if (!sameName.isEmpty()) {
            return "did you mean '" + sameName.getFirst().id + "'?";
        }
        Set<String> names =
                problems.errors() > MOST_SUGGESTIONS ? Set.of() : name.contains(".") ? byId.keySet() : byName.keySet();
        return Spelling.advice(
                name, names, name.contains(",") ? "write a list as [a, b]" : "add it, or correct the name");
    }
}
