package io.idlewind.engine.template;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.interpret.TemplateError;
import com.hubspot.jinjava.tree.Node;
import com.hubspot.jinjava.tree.TreeParser;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A template as a tree of Jinjava's nodes, ready to render on any thread if it has no problems. */
record Program(List<Node> nodes, List<String> problems, List<String> pulledTaskIds) {
    private static final Pattern END_TAG = Pattern.compile("\\bend[a-z]+");
    private static final Cache<String, Program> PARSED = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(1 << 20)
            .<String, Program>weigher((text, program) -> text.length())
            .build();

    /** Reads text whose line ends are already normalized. */
    static Program of(String text) {
        Program program = PARSED.getIfPresent(text);
        if (program == null) {
            program = parse(text);
            // An interruption is no property of the text.
            if (!Thread.currentThread().isInterrupted()) {
                PARSED.put(text, program);
            }
        }
        return program;
    }

    private static Program parse(String text) {
        try {
            String source = Source.forJinjava(text);
            JinjavaInterpreter parser = new JinjavaInterpreter(
                    Tags.Engine.JINJAVA, Tags.Engine.newContext(), Tags.Engine.JINJAVA.getGlobalConfig());
            Node root = new TreeParser(parser, source).buildTree();
            if (!parser.getErrors().isEmpty()) {
                return broken(describe(parser.getErrors().get(0)));
            }
            return Statements.compile(root);
        } catch (Fault fault) {
            return broken(fault.reason());
        } catch (StackOverflowError e) {
            return broken("the template is nested too deeply; split it up with {% set %}");
        }
    }

    /** All that is left for Jinjava to find is an end tag that is missing or has no start. */
    private static String describe(TemplateError error) {
        Matcher missing = END_TAG.matcher(
                String.valueOf(error.getMessage()).replaceFirst("(?s).*?(Missing end tag|expected):", ""));
        String where = "line " + error.getLineno() + ": ";
        return error.getException() != null && missing.find()
                ? where + "a block is not closed; add {% " + missing.group() + " %}"
                : where + "an end tag closes nothing; remove it, or add its start";
    }

    private static Program broken(String problem) {
        return new Program(List.of(), List.of(problem), List.of());
    }
}
