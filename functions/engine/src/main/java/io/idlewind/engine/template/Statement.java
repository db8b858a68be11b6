package io.idlewind.engine.template;

import com.google.common.base.Ascii;
import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.lib.expression.ExpressionStrategy;
import com.hubspot.jinjava.lib.tag.Tag;
import com.hubspot.jinjava.tree.TagNode;
import com.hubspot.jinjava.tree.output.RenderedOutputNode;
import com.hubspot.jinjava.tree.parse.ExpressionToken;
import com.hubspot.jinjava.tree.parse.Token;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What Jinjava runs for one tag or expression. It writes to the {@link Rendering} and returns no text, since a string
 * could not say which of its parts are data.
 */
record Statement(Token written, BiConsumer<Rendering, Scope> action) implements Tag, ExpressionStrategy {
    /** Where a token stands and how it begins, for a message. */
    static String placeOf(Token token) {
        return "line " + token.getLineNumber() + ", "
                + Ascii.truncate(Py.SPACE.collapseFrom(token.getImage(), ' '), 80, "...");
    }

    String place() {
        return placeOf(written);
    }

    @Override
    public String getName() {
        return written.getImage();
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
