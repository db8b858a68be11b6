package io.idlewind.engine.template;

import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.lib.expression.ExpressionStrategy;
import com.hubspot.jinjava.lib.tag.Tag;
import com.hubspot.jinjava.tree.TagNode;
import com.hubspot.jinjava.tree.output.RenderedOutputNode;
import com.hubspot.jinjava.tree.parse.ExpressionToken;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What Jinjava runs for one tag or expression. It writes to the {@link Rendering} and returns no text, since a string
 * could not say which of its parts are data.
 */
record Statement(String place, BiConsumer<Rendering, Scope> action) implements Tag, ExpressionStrategy {
    @Override
    public String getName() {
        return place;
    }

    @Override
    public @Nullable String getEndTagName() {
        return null;
    }

    @Override
    public String interpret(TagNode node, JinjavaInterpreter interpreter) {
        ((Rendering) interpreter).run(this);
        return "";
    }

    @Override
    public RenderedOutputNode interpretOutput(ExpressionToken token, JinjavaInterpreter interpreter) {
        ((Rendering) interpreter).run(this);
        return new RenderedOutputNode("");
    }
}
