package io.idlewind.cli.control;

import io.idlewind.aws.Stack;
import io.idlewind.engine.Engine;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.port.Host;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A deployed stack, whose own functions do all the work. */
public final class StackInstallation implements Installation {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final Stack stack;
    private final Engine engine;

    private StackInstallation(Stack stack, Consumer<String> warnings) {
        this.stack = stack;
        engine = new Engine(stack.ports(new Visitor(stack.name(), warnings)));
    }

    public static Installation open(String name, Consumer<String> warnings) {
        return new StackInstallation(Stack.named(name), warnings);
    }

    @Override
    public Engine engine() {
        return engine;
    }

    @Override
    public void pause() throws InterruptedException {
        Thread.sleep(PAUSE);
    }

    @Override
    public List<String> refusals(Deployment deployment) {
        return Stream.concat(stack.refusals(deployment).stream(), stack.invalidPatterns(deployment.dags()).stream())
                .toList();
    }

    @Override
    public void deployed(List<DagDefinition> dags) {
        stack.syncEventRules(dags);
    }

    @Override
    public void retired(String dagId) {
        stack.removeEventRule(dagId);
    }

    @Override
    public void close() {}

    /** A process outside the stack. The commands claim no tries, so its name hardly matters. */
    public record Visitor(String stack, Consumer<String> warnings) implements Host {
        @Override
        public String workerId() {
            return "command-line";
        }

        @Override
        public long random() {
            return ThreadLocalRandom.current().nextLong();
        }

        @Override
        public Map<String, String> environment() {
            return Map.of();
        }

        @Override
        public Path workFolder() {
            return Path.of(
                    System.getProperty("java.io.tmpdir"),
                    "idlewind-" + ProcessHandle.current().pid());
        }

        @Override
        public String commandOptions() {
            return " --stack " + stack;
        }

        @Override
        public void warn(String message, @Nullable Throwable cause) {
            warnings.accept(cause == null ? message : message + ": " + cause);
        }
    }
}
