package io.idlewind.engine.template;

import com.hubspot.jinjava.tree.ExpressionNode;
import com.hubspot.jinjava.tree.Node;
import com.hubspot.jinjava.tree.TagNode;
import com.hubspot.jinjava.tree.parse.ExpressionToken;
import com.hubspot.jinjava.tree.parse.TagToken;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Gives each tag and expression in Jinjava's tree the meaning that it has in Jinja2. */
final class Statements {
    private final List<String> problems = new ArrayList<>();
    private final Set<String> pulledTaskIds = new LinkedHashSet<>();

    /** The tag that opens a part of an {@code if} or {@code for}, and the nodes up to the next such tag. */
    private record Part(TagNode tag, List<Node> nodes) {}

    private record Choice(Expression condition, List<Node> body) {}

    private Statements() {}

    static Program compile(Node root) {
        Statements statements = new Statements();
        List<Node> nodes = statements.body(root.getChildren());
        return new Program(nodes, List.copyOf(statements.problems), List.copyOf(statements.pulledTaskIds));
    }

    private List<Node> body(List<Node> nodes) {
        List<Node> compiled = new ArrayList<>();
        for (Node node : nodes) {
            try {
                compiled.add(node(node));
            } catch (Fault fault) {
                problems.add(fault.at(Statement.placeOf(node.getMaster())).reason());
            }
        }
        return compiled;
    }

    private Node node(Node node) {
        if (node.getMaster() instanceof ExpressionToken token) {
            Lexer tokens = new Lexer(token.getExpr());
            Expression value = parser(tokens).tuple(true);
            tokens.expectEnd();
            return new ExpressionNode(
                    new Statement(token, (rendering, scope) -> rendering.print(value.evaluate(scope))), token);
        } else if (node instanceof TagNode tag) {
            Lexer tokens = new Lexer(tag.getHelpers());
            Statement statement = new Statement(tag.getMaster(), action(tag, tokens));
            tokens.expectEnd();
            return new TagNode(statement, (TagToken) tag.getMaster(), tag.getSymbols());
        }
        return node;
    }

    private BiConsumer<Rendering, Scope> action(TagNode tag, Lexer tokens) {
        return switch (tag.getName()) {
            case "if" -> conditional(tag, tokens);
            case "for" -> loop(tag, tokens);
            case "set" -> assignment(tag, tokens);
            case "with" -> with(tag, tokens);
            case "do" -> {
                Expression effect = parser(tokens).tuple(true);
                yield (_, scope) -> effect.evaluate(scope);
            }
            case "filter" -> {
                Expression.Pipeline filters = parser(tokens).pipeline();
                List<Node> body = body(tag.getChildren());
                yield (rendering, scope) ->
                        rendering.print(filters.apply(rendering.capture(body, scope.inner()), scope));
            }
            case "macro" -> {
                Macro.Definition macro = definition(tokens.name(), tag, tokens);
                yield (rendering, scope) -> scope.set(macro.name(), new Macro(macro, rendering, scope));
            }
            case "call" -> callBlock(tag, tokens);
            case "include" -> Imports.include(tokens, parser(tokens).expression());
            case "import" -> Imports.whole(tokens, parser(tokens).expression());
            case "from" -> Imports.names(tokens, parser(tokens).expression());
            default -> throw new Fault("'" + tag.getName() + "' is out of place; put it inside an if, before any else");
        };
    }

    private BiConsumer<Rendering, Scope> conditional(TagNode tag, Lexer tokens) {
        List<Choice> choices = new ArrayList<>();
        for (Part part : parts(tag)) {
            Lexer header = choices.isEmpty() ? tokens : new Lexer(part.tag.getHelpers());
            Expression condition = part.tag.getName().equals("else")
                    ? new Expression.Constant(true)
                    : parser(header).tuple(false);
            header.expectEnd();
            choices.add(new Choice(condition, body(part.nodes)));
        }
        return (rendering, scope) -> {
            for (Choice choice : choices) {
                if (Py.isTrue(choice.condition.evaluate(scope))) {
                    rendering.render(choice.body, scope);
                    return;
                }
            }
        };
    }

    private BiConsumer<Rendering, Scope> loop(TagNode tag, Lexer tokens) {
        Target target = Target.parse(tokens);
        tokens.expect("in");
        Expression source = parser(tokens).tuple(false);
        Expression condition = tokens.skip("if") ? parser(tokens).expression() : null;
        if (tokens.at("recursive")) {
            throw new Fault("recursive loops are not supported; use a macro that calls itself");
        }
        List<Part> parts = parts(tag);
        List<Node> body = body(parts.get(0).nodes);
        List<Node> ifEmpty = List.of();
        if (parts.size() > 1) {
            new Lexer(parts.get(1).tag.getHelpers()).expectEnd();
            ifEmpty = body(parts.get(1).nodes);
        }
        return new Loop(target, source, condition, body, ifEmpty)::run;
    }

    private BiConsumer<Rendering, Scope> assignment(TagNode tag, Lexer tokens) {
        Target target = Target.parse(tokens);
        if (tokens.skip("=")) {
            Expression value = parser(tokens).tuple(true);
            return (_, scope) -> target.assign(value.evaluate(scope), scope);
        }
        Expression.Pipeline filters = tokens.skip("|") ? parser(tokens).pipeline() : new Expression.Pipeline(List.of());
        List<Node> body = body(tag.getChildren());
        return (rendering, scope) -> target.assign(filters.apply(rendering.capture(body, scope.inner()), scope), scope);
    }

    private BiConsumer<Rendering, Scope> with(TagNode tag, Lexer tokens) {
        List<Map.Entry<Target, Expression>> bindings = new ArrayList<>();
        while (!tokens.atEnd() && (bindings.isEmpty() || tokens.skip(","))) {
            Target target = Target.parse(tokens);
            tokens.expect("=");
            bindings.add(Map.entry(target, parser(tokens).expression()));
        }
        List<Node> body = body(tag.getChildren());
        return (rendering, scope) -> {
            Scope inner = scope.inner();
            bindings.forEach(
                    binding -> binding.getKey().assign(binding.getValue().evaluate(scope), inner));
            rendering.render(body, inner);
        };
    }

    private BiConsumer<Rendering, Scope> callBlock(TagNode tag, Lexer tokens) {
        Macro.Definition caller = definition("caller", tag, tokens);
        if (!(parser(tokens).expression() instanceof Expression.Call call)) {
            throw new Fault("call needs a macro to call; write {% call name(...) %}");
        }
        return (rendering, scope) -> {
            Args args = call.arguments().evaluate(scope);
            args.keywords().put("caller", new Macro(caller, rendering, scope));
            rendering.print(Access.call(call.callee().evaluate(scope), args));
        };
    }

    private Macro.Definition definition(String name, TagNode tag, Lexer tokens) {
        Map<String, Expression> parameters = new LinkedHashMap<>();
        if (tag.getName().equals("macro") || tokens.at("(")) {
            tokens.expect("(");
            parser(tokens)
                    .separated(")", () -> {
                        String parameter = tokens.name();
                        return Map.entry(
                                parameter,
                                tokens.skip("=")
                                        ? parser(tokens).expression()
                                        : new Expression.Constant(
                                                new Undefined("the argument '" + parameter + "' was not given")));
                    })
                    .forEach(parameter -> parameters.put(parameter.getKey(), parameter.getValue()));
        }
        String source = tag.reconstructImage();
        return new Macro.Definition(
                name, parameters, source.contains("varargs"), source.contains("kwargs"), body(tag.getChildren()));
    }

    /** Splits a block at {@code elif} and {@code else}. One that is out of place stays among the nodes. */
    private static List<Part> parts(TagNode block) {
        List<Part> parts = new ArrayList<>(List.of(new Part(block, new ArrayList<>())));
        for (Node node : block.getChildren()) {
            Part last = parts.getLast();
            if (node instanceof TagNode tag
                    && !last.tag.getName().equals("else")
                    && (tag.getName().equals("else")
                            || (tag.getName().equals("elif") && block.getName().equals("if")))) {
                parts.add(new Part(tag, new ArrayList<>()));
            } else {
                last.nodes.add(node);
            }
        }
        return parts;
    }

    private ExpressionParser parser(Lexer tokens) {
        return new ExpressionParser(tokens, pulledTaskIds::add);
    }
}
