package io.idlewind.engine.template;

import com.hubspot.jinjava.Jinjava;
import com.hubspot.jinjava.JinjavaConfig;
import com.hubspot.jinjava.LegacyOverrides;
import com.hubspot.jinjava.interpret.Context;
import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.interpret.TemplateError;
import com.hubspot.jinjava.lib.tag.FlexibleTag;
import com.hubspot.jinjava.lib.tag.Tag;
import com.hubspot.jinjava.tree.Node;
import com.hubspot.jinjava.tree.TagNode;
import com.hubspot.jinjava.tree.TreeParser;
import com.hubspot.jinjava.tree.parse.TagToken;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tags that templates may use, and the one Jinjava that knows their shapes. */
final class Tags {
    private static final Set<String> BLOCKS = Set.of("if", "for", "set", "with", "macro", "call", "filter");
    private static final Set<String> SINGLES = Set.of("elif", "else", "do", "include", "import", "from");
    private static final Pattern END_TAG = Pattern.compile("\\bend[a-z]+");

    private Tags() {}

    /** Loaded on first use, which is slow. Nothing changes it afterwards. */
    static final class Engine {
        // By default Jinjava takes the sign in {{ -1 }} for whitespace control.
        static final Jinjava JINJAVA = new Jinjava(JinjavaConfig.newBuilder()
                .withLegacyOverrides(LegacyOverrides.newBuilder()
                        .withParseWhitespaceControlStrictly(true)
                        .build())
                .build());

        static {
            Stream.concat(BLOCKS.stream(), SINGLES.stream())
                    .map(Shape::new)
                    .forEach(JINJAVA.getGlobalContext()::registerTag);
        }

        // Parsing only reads from its interpreter, but for errors, so threads share one.
        private static final JinjavaInterpreter PARSER =
                new JinjavaInterpreter(JINJAVA, newContext(), JINJAVA.getGlobalConfig()) {
                    @Override
                    public void addError(TemplateError error) {
                        throw Fault.located("line " + error.getLineno() + ": " + describe(error));
                    }
                };

        private Engine() {}

        static Node treeOf(String source) {
            return new TreeParser(PARSER, source).buildTree();
        }

        static Context newContext() {
            return new Context(JINJAVA.getGlobalContext());
        }
    }

    static void check(String name) {
        if (!SINGLES.contains(name) && !BLOCKS.contains(name.startsWith("end") ? name.substring(3) : name)) {
            throw new Fault("there is no tag '" + name
                    + "' here; use if, for, set, with, do, macro, call, filter, include, import or from, or "
                    + Source.LITERALLY);
        }
    }

    /** All that is left for Jinjava to find is an end tag that is missing or has no start. */
    private static String describe(TemplateError error) {
        Matcher missing = END_TAG.matcher(
                String.valueOf(error.getMessage()).replaceFirst("(?s).*?(Missing end tag|expected):", ""));
        return error.getException() != null && missing.find()
                ? "a block is not closed; add {% " + missing.group() + " %}"
                : "an end tag closes nothing; remove it, or add its start";
    }

    /** Tells Jinjava's parser whether a tag has a body. {@link Statements} then gives each use of it its meaning. */
    private record Shape(String name) implements Tag, FlexibleTag {
        private static final Pattern ASSIGNS = Pattern.compile("[^|=]*+=");

        @Override
        public String getName() {
            return name;
        }

        @Override
        public @Nullable String getEndTagName() {
            return BLOCKS.contains(name) ? "end" + name : null;
        }

        @Override
        public boolean hasEndTag(TagToken token) {
            return !name.equals("set") || !ASSIGNS.matcher(token.getHelpers()).lookingAt();
        }

        @Override
        public String interpret(TagNode node, JinjavaInterpreter interpreter) {
            throw new IllegalStateException("the tag " + name + " was not compiled");
        }
    }
}
