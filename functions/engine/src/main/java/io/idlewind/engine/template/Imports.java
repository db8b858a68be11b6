package io.idlewind.engine.template;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** The tags that read other files of the bundle: {@code include}, {@code import} and {@code from}. */
final class Imports {
    private Imports() {}

    static BiConsumer<Rendering, Scope> include(Lexer tokens, Expression file) {
        boolean optional = tokens.skip("ignore", "missing");
        boolean withContext = withContext(tokens, true);
        return (rendering, scope) -> {
            Object names = file.evaluate(scope);
            for (Object name : Py.isText(names) ? List.of(names) : Py.iterate(names)) {
                if (rendering.renderFile(Py.text(name), withContext ? scope.inner() : rendering.bareScope())) {
                    return;
                }
            }
            if (!optional) {
                throw missing(names);
            }
        };
    }

    static BiConsumer<Rendering, Scope> whole(Lexer tokens, Expression file) {
        tokens.expect("as");
        String alias = tokens.name();
        boolean withContext = withContext(tokens, false);
        return (rendering, scope) -> scope.set(alias, load(file, withContext, rendering, scope));
    }

    static BiConsumer<Rendering, Scope> names(Lexer tokens, Expression file) {
        tokens.expect("import");
        Map<String, String> namesByAlias = new LinkedHashMap<>();
        do {
            String name = tokens.name();
            namesByAlias.put(tokens.skip("as") ? tokens.name() : name, name);
        } while (tokens.skip(","));
        boolean withContext = withContext(tokens, false);
        return (rendering, scope) -> {
            Members exports = load(file, withContext, rendering, scope);
            namesByAlias.forEach((alias, name) -> scope.set(alias, Access.attribute(exports, name)));
        };
    }

    private static Members load(Expression file, boolean withContext, Rendering rendering, Scope scope) {
        Object name = file.evaluate(scope);
        Scope own = withContext ? scope.inner() : rendering.bareScope();
        rendering.capture(() -> {
            if (!rendering.renderFile(Py.text(name), own)) {
                throw missing(name);
            }
        });
        return new Members("imported file", export -> export.startsWith("_") ? null : own.own(export));
    }

    private static boolean withContext(Lexer tokens, boolean byDefault) {
        return tokens.skip("with", "context") || (!tokens.skip("without", "context") && byDefault);
    }

    private static Fault missing(Object name) {
        return new Fault("there is no file " + Printer.repr(Data.plain(name))
                + "; put it in the DAG's folder or on its template_searchpath");
    }
}
