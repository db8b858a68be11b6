package io.idlewind.engine.template;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.hubspot.jinjava.tree.Node;
import java.util.List;

/** A template as a tree of Jinjava's nodes, ready to render on any thread if it has no problems. */
record Program(List<Node> nodes, List<String> problems, List<String> pulledTaskIds) {
    /** Apart, so that only rendering sets it up. */
    private static final class Parsed {
        static final Cache<String, Program> RECENT = CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(1 << 20)
                .<String, Program>weigher((text, _) -> text.length())
                .build();
    }

    /** Reads text whose line ends are already normalized. */
    static Program of(String text) {
        Program program = Parsed.RECENT.getIfPresent(text);
        if (program == null) {
            program = parse(text);
            // An interruption is no property of the text.
            if (!Thread.currentThread().isInterrupted()) {
                Parsed.RECENT.put(text, program);
            }
        }
        return program;
    }

    /** The same without keeping the result, which would only burden a process that checks thousands and runs none. */
    static Program parse(String text) {
        try {
            return Statements.compile(Tags.Engine.treeOf(Source.forJinjava(text)));
        } catch (Fault fault) {
            return broken(fault.reason());
        } catch (StackOverflowError _) {
            return broken("the template is nested too deeply; split it up with {% set %}");
        }
    }

    private static Program broken(String problem) {
        return new Program(List.of(), List.of(problem), List.of());
    }
}
