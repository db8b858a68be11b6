package io.idlewind.cli.console;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.google.common.io.ByteStreams;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.terminal.JsonOutput;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Sensitive;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.port.Blobs;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.tries.LogText;
import io.idlewind.engine.tries.Try;
import io.idlewind.engine.tries.XComBag;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A try's log and XComs, in pieces of bounded size. */
final class Outputs {
    private static final int LOG_WINDOW = 128 << 10;
    private static final int LARGEST_XCOM_SHOWN = 256 << 10;
    private static final int XCOMS_LISTED = 100;

    private static final ObjectWriter INDENTED = Json.VALUES.writer(JsonOutput.indenter());

    private final Inspector inspector;
    private final Blobs blobs;

    Outputs(Engine engine) {
        inspector = engine.inspector();
        blobs = engine.ports().blobs();
    }

    /** A user's value as JSON text, which JavaScript cannot round or reorder, with what is sensitive masked. */
    static String displayed(String name, @Nullable Object value) {
        try {
            return INDENTED.writeValueAsString(Sensitive.isName(name) ? Sensitive.MASK : Sensitive.maskKeys(value));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One window of the log: the one that starts at {@code from}, or ends at {@code to}, or else the last. */
    Fields log(Request request) {
        Optional<Try> attempt = askedFor(request);
        LogText log = logOf(attempt);
        long end = Math.min(log.length(), request.number("to", log.length(), 0, Long.MAX_VALUE));
        long from = Math.min(end, request.number("from", Math.max(0, end - LOG_WINDOW), 0, Long.MAX_VALUE));
        long to = Math.min(end, from + LOG_WINDOW);
        return new Fields()
                .with("from", from)
                .with("to", to)
                .with("length", log.length())
                .with(
                        "ended",
                        attempt.filter(found -> found.status().hasEnded()).isPresent())
                .with("text", log.read(from, to, blobs));
    }

    String wholeLog(Request request) {
        return logOf(askedFor(request)).readFrom(0, blobs);
    }

    Fields xcom(Request request) {
        Map<String, XComBag.Entry> entries =
                askedFor(request).map(attempt -> XComBag.of(attempt, blobs)).orElse(Map.of());
        return new Fields()
                .with(
                        "xcom",
                        entries.entrySet().stream()
                                .limit(XCOMS_LISTED)
                                .map(entry -> new Fields()
                                        .with("key", entry.getKey())
                                        .with(
                                                "json",
                                                isSmall(entry.getValue())
                                                        ? displayed(
                                                                entry.getKey(),
                                                                entry.getValue().read(blobs))
                                                        : null))
                                .toList())
                .with("left_out", Math.max(0, entries.size() - XCOMS_LISTED));
    }

    /** Part of a value cannot be masked, so a large one is not shown at all. */
    private boolean isSmall(XComBag.Entry entry) {
        if (entry.blob() == null) {
            return true;
        }
        try (InputStream in = blobs.open(entry.blob()).orElseGet(InputStream::nullInputStream)) {
            return ByteStreams.exhaust(ByteStreams.limit(in, LARGEST_XCOM_SHOWN + 1)) <= LARGEST_XCOM_SHOWN;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<Try> askedFor(Request request) {
        Run run = request.run(inspector);
        TaskView task = inspector.task(run, TaskRef.parse(request.text("task")));
        int number = (int) request.number("try", task.tryNumber(), 1, Integer.MAX_VALUE);
        return inspector.attempt(new TryKey(run.key(), task.ref(), number));
    }

    private static LogText logOf(Optional<Try> attempt) {
        return attempt.map(found -> found.output().log()).orElse(LogText.EMPTY);
    }
}
