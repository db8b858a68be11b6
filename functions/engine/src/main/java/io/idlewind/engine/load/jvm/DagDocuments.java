package io.idlewind.engine.load.jvm;

import io.idlewind.api.Code;
import io.idlewind.api.FunctionRef;
import io.idlewind.api.dag.Dag;
import io.idlewind.api.dag.Document;
import io.idlewind.api.dag.Written;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Values;
import io.idlewind.engine.definition.Placeholders;
import io.idlewind.engine.load.tree.Fault;
import io.idlewind.engine.load.tree.Node;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns what a builder wrote into the tree that the loader reads from YAML, each value at its line of Java. */
public final class DagDocuments {
    private final Function<Written, String> fileOf;

    /** The function gives a place's file as the user would type it. */
    public DagDocuments(Function<Written, String> fileOf) {
        this.fileOf = fileOf;
    }

    /** A document that holds the one DAG; if that has faults, they are passed on and there is none. */
    public Optional<Node> of(Dag dag, Consumer<Fault> faults) {
        Document built = Document.of(dag);
        built.faults().forEach(fault -> faults.accept(fault(fault, String.valueOf(fault.value()))));
        try {
            Written root = built.root();
            Node document = Node.of(Map.of(dag.id(), node(root)), fileOf.apply(root), root.line());
            return built.faults().isEmpty() ? Optional.of(document) : Optional.empty();
        } catch (Fault fault) {
            faults.accept(fault);
            return Optional.empty();
        }
    }

    private Node node(Written written) {
        try {
            return Node.of(plain(written.value()), fileOf.apply(written), written.line());
        } catch (IllegalArgumentException e) {
            throw fault(
                    written,
                    "this value cannot be stored as JSON ("
                            + String.valueOf(e.getMessage()).lines().findFirst().orElse("")
                            + "); use a record, list, map or plain value");
        }
    }

    private @Nullable Object plain(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case Written written -> node(written);
            case Written.Result(String taskId, String key) -> Placeholders.result(taskId, key);
            case Written.Data(Object data) -> Json.VALUES.convertValue(data, Object.class);
            case Map<?, ?> _, List<?> _ -> Values.mapItems(value, this::plain);
            case Code code -> code.text();
            case FunctionRef function -> function.text();
            case Enum<?> constant -> constant.name();
            // YAML has these too.
            case String _, Number _, Boolean _, Duration _ -> value;
            case LocalDate _, LocalDateTime _, Instant _, OffsetDateTime _, ZonedDateTime _ -> value;
            default -> Json.VALUES.convertValue(value, Object.class);
        };
    }

    private Fault fault(Written place, String message) {
        return new Fault(fileOf.apply(place), place.line(), message);
    }
}
