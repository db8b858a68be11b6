package io.idlewind.engine.template;

import com.hubspot.jinjava.Jinjava;
import com.hubspot.jinjava.JinjavaConfig;
import com.hubspot.jinjava.LegacyOverrides;
import com.hubspot.jinjava.interpret.Context;
import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.lib.tag.FlexibleTag;
import com.hubspot.jinjava.lib.tag.Tag;
import com.hubspot.jinjava.tree.TagNode;
import com.hubspot.jinjava.tree.parse.TagToken;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tags that templates may use, and the one Jinjava that knows their shapes. */
final class Tags {
    private static final Set<String> BLOCKS = Set.of("if", "for", "set", "with", "macro", "call", "filter");
    private static final Set<String> SINGLES = Set.of("elif", "else", "do", "include", "import", "from");

    private Tags() {}

    /** Loaded on first use, which takes a few hundred milliseconds. Nothing changes it afterwards. */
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

        private Engine() {}

        static Context newContext() {
            return new Context(JINJAVA.getGlobalContext());
        }
    }

    static void check(String name) {
        if (name.equals("endraw") || !(SINGLES.contains(name) || BLOCKS.contains(name.replaceFirst("^end", "")))) {
            throw new Fault("there is no tag '" + name
                    + "' here; use if, for, set, with, do, macro, call, filter, include, import or from, or "
                    + Source.LITERALLY);
        }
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
