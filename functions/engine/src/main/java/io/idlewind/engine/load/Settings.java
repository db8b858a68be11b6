package io.idlewind.engine.load;

import io.idlewind.engine.load.tree.Node;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The keys of a DAG, group or task, over those that it inherits. A fault in one is noted, and reads as no value. */
final class Settings {
    private final Node place;
    private final Keys keys;
    private final Map<String, Node> own;
    private final Map<String, Node> inherited;
    private final Map<String, Node> byName;
    private final Problems problems;

    Settings(Node place, Keys keys, Map<String, Node> own, Map<String, Node> inherited, Problems problems) {
        this.place = place;
        this.keys = keys;
        this.own = own;
        this.inherited = inherited;
        this.problems = problems;
        byName = byName(inherited);
        byName.putAll(byName(own));
    }

    private Map<String, Node> byName(Map<String, Node> written) {
        Map<String, Node> named = new HashMap<>();
        written.forEach((spelling, node) -> named.merge(keys.canonical(spelling), node, this::oneOf));
        return named;
    }

    /** Chooses between two spellings of one key. */
    private Node oneOf(Node first, Node second) {
        if (first.isNull() || second.isNull() || first.key().startsWith("doc")) {
            return first.isNull() ? second : first;
        }
        // In dag-factory, concurrency beats max_active_tasks.
        Node chosen = second.key().equals("concurrency") || second.key().equals("schedule") ? second : first;
        problems.warn(
                second,
                first.key() + " and " + second.key() + " set the same thing, and " + chosen.key()
                        + " wins; remove one");
        return chosen;
    }

    Node place() {
        return place;
    }

    Map<String, Node> own() {
        return own;
    }

    Map<String, Node> inherited() {
        return inherited;
    }

    /** The value under any of a key's spellings; a null if there is none. */
    Node get(String name) {
        Node node = byName.get(name);
        return node != null ? node : place.with(null).get(name);
    }

    <T> Optional<T> read(String name, Function<Node, T> reader) {
        Node node = byName.get(name);
        return node == null || node.isNull() ? Optional.empty() : problems.attempt(() -> reader.apply(node));
    }

    /** Text for people to read, in which a secret stays as its name. */
    Optional<String> text(String name) {
        return read(name, node -> PlainValues.withSecretsNamed(node.text()));
    }

    boolean flag(String name, boolean otherwise) {
        return read(name, Node::flag).orElse(otherwise);
    }

    Optional<Integer> whole(String name, int least) {
        return read(name, node -> node.whole(least));
    }

    Optional<Duration> duration(String name) {
        return read(name, DurationReader::nonNegative);
    }

    /** As in Airflow, a timeout of zero is none. */
    Optional<Duration> timeout(String name) {
        return duration(name).filter(limit -> !limit.isZero());
    }

    /** dag-factory drops unknown keys, so files have them. One that looks like a slip of the finger is an error. */
    void checkKeys(String owner) {
        warnOfUnsupported(_ -> false);
        own.forEach((key, value) -> {
            if (keys.has(key)) {
                return;
            }
            String unknown = owner + " has no key '" + key + "'";
            if (Keys.TASK.has(key)) {
                problems.warn(value, unknown + ", so it has no effect; move it into default_args");
            } else {
                Spelling.nearest(key, keys.spellings())
                        .ifPresentOrElse(
                                near -> problems.error(value, unknown + "; did you mean '" + near + "'?"),
                                () -> problems.warn(value, unknown + ", so it has no effect; remove it"));
            }
        });
    }

    /** Names each key that is set to something but can have no effect, unless the test says that it has another use. */
    void warnOfUnsupported(Predicate<String> hasOtherUse) {
        byName.forEach((name, node) -> {
            KeySpec key = keys.find(name);
            if (key != null
                    && key.shape() == KeySpec.Shape.UNSUPPORTED
                    && node.isTruthy()
                    && !isAirflowDefault(node)
                    && !hasOtherUse.test(name)) {
                problems.warn(node, name + " has no effect here; " + key.doc());
            }
        });
    }

    private static boolean isAirflowDefault(Node node) {
        return node.isText() && (node.text().equals("default") || node.text().contains("StrictUndefined"));
    }
}
