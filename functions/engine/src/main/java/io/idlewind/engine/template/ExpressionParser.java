package io.idlewind.engine.template;

import io.idlewind.engine.template.Expression.Arguments;
import io.idlewind.engine.template.Expression.Arguments.Argument;
import io.idlewind.engine.template.Expression.Constant;
import io.idlewind.engine.template.Expression.Pipeline;
import io.idlewind.engine.template.Lexer.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reads expressions by Jinja2's grammar, loosest binding first. It stands in for Jinjava's Java-like language. */
final class ExpressionParser {
    private static final List<Set<String>> PRECEDENCE =
            List.of(Set.of("+", "-"), Set.of("~"), Set.of("*", "/", "//", "%"), Set.of("**"));
    private static final Set<String> COMPARISONS = Set.of("==", "!=", "<", "<=", ">", ">=", "in");
    private static final Set<String> NAMING_FILTERS = Set.of("map", "select", "reject", "selectattr", "rejectattr");
    private static final Expression NONE = new Constant(None.NONE);

    private final Lexer tokens;
    private final Consumer<String> pulledTaskIds;

    ExpressionParser(Lexer tokens, Consumer<String> pulledTaskIds) {
        this.tokens = tokens;
        this.pulledTaskIds = pulledTaskIds;
    }

    /** An expression, or several with commas between them, which make a tuple. */
    Expression tuple(boolean allowsInlineIf) {
        List<Expression> elements = new ArrayList<>();
        do {
            elements.add(allowsInlineIf ? expression() : or());
            if (!tokens.skip(",")) {
                return elements.size() == 1 ? elements.getFirst() : new Expression.Sequence(Items.Kind.TUPLE, elements);
            }
        } while (!tokens.atEnd() && !tokens.at(")"));
        return new Expression.Sequence(Items.Kind.TUPLE, elements);
    }

    Expression expression() {
        Expression result = or();
        while (tokens.skip("if")) {
            Expression chosen = result;
            Expression condition = or();
            Expression otherwise = tokens.skip("else") ? expression() : new Constant(Undefined.NO_ELSE);
            result = scope -> (Py.isTrue(condition.evaluate(scope)) ? chosen : otherwise).evaluate(scope);
        }
        return result;
    }

    /** One or more filters, from the first one's name on. */
    Pipeline pipeline() {
        List<Pipeline.Stage> stages = new ArrayList<>();
        do {
            String name = tokens.name();
            Filters.check(name);
            Arguments arguments = tokens.skip("(") ? arguments() : Arguments.NONE;
            checkNamedByArgument(name, arguments.all());
            stages.add(new Pipeline.Stage(name, arguments));
        } while (tokens.skip("|"));
        return new Pipeline(stages);
    }

    /** Elements with commas between them, up to and including the closing bracket. */
    <T> List<T> separated(String close, Supplier<T> element) {
        List<T> elements = new ArrayList<>();
        while (!tokens.skip(close)) {
            elements.add(element.get());
            if (!tokens.at(close) && !tokens.skip(",")) {
                throw tokens.unexpected("',' or '" + close + "'");
            }
        }
        return elements;
    }

    private Expression or() {
        return shortCircuit("or", () -> shortCircuit("and", this::not));
    }

    private Expression shortCircuit(String word, Supplier<Expression> operand) {
        Expression result = operand.get();
        while (tokens.skip(word)) {
            Expression left = result;
            Expression right = operand.get();
            result = scope -> {
                Object first = left.evaluate(scope);
                return Py.isTrue(first) == word.equals("or") ? first : right.evaluate(scope);
            };
        }
        return result;
    }

    // Here and in comparisons and tests, data only chooses between True and False, which are nobody's text.
    private Expression not() {
        if (!tokens.skip("not")) {
            return comparison();
        }
        Expression operand = not();
        return scope -> !Py.isTrue(operand.evaluate(scope));
    }

    private Expression comparison() {
        Expression first = binary(0);
        List<Map.Entry<String, Expression>> chain = new ArrayList<>();
        while (COMPARISONS.contains(tokens.peek(0).text()) || tokens.at("not", "in")) {
            chain.add(Map.entry(
                    tokens.skip("not", "in") ? "not in" : tokens.next().text(), binary(0)));
        }
        return chain.isEmpty()
                ? first
                : scope -> {
                    Object left = first.evaluate(scope);
                    for (Map.Entry<String, Expression> link : chain) {
                        Object right = link.getValue().evaluate(scope);
                        if (!Operators.compare(link.getKey(), left, right)) {
                            return false;
                        }
                        left = right;
                    }
                    return true;
                };
    }

    private Expression binary(int level) {
        if (level == PRECEDENCE.size()) {
            return filtered(unary());
        }
        Expression result = binary(level + 1);
        while (PRECEDENCE.get(level).contains(tokens.peek(0).text())) {
            String operator = tokens.next().text();
            Expression left = result;
            Expression right = binary(level + 1);
            result = scope -> Operators.apply(operator, left.evaluate(scope), right.evaluate(scope));
        }
        return result;
    }

    private Expression unary() {
        if (!tokens.at("-") && !tokens.at("+")) {
            return postfix(primary());
        }
        boolean negates = tokens.next().text().equals("-");
        Expression operand = unary();
        return scope -> Operators.sign(negates, operand.evaluate(scope));
    }

    private Expression filtered(Expression operand) {
        if (tokens.skip("|")) {
            Pipeline pipeline = pipeline();
            return filtered(scope -> pipeline.apply(operand.evaluate(scope), scope));
        } else if (tokens.skip("is")) {
            return filtered(test(operand));
        }
        return tokens.skip("(") ? filtered(call(operand)) : operand;
    }

    private Expression test(Expression operand) {
        boolean negated = tokens.skip("not");
        String name = tokens.name();
        Tests.check(name);
        Arguments arguments = testArguments();
        return scope -> Tests.apply(name, operand.evaluate(scope), arguments.evaluate(scope)) != negated;
    }

    private Arguments testArguments() {
        if (tokens.skip("(")) {
            return arguments();
        }
        Lexer.Token next = tokens.peek(0);
        boolean bare = next.kind() == Kind.LITERAL
                || tokens.at("[")
                || tokens.at("{")
                || (next.kind() == Kind.NAME && !Set.of("else", "or", "and").contains(next.text()));
        return bare ? new Arguments(List.of(new Argument(null, postfix(primary())))) : Arguments.NONE;
    }

    private Expression postfix(Expression target) {
        if (tokens.skip(".")) {
            return postfix(
                    tokens.peek(0).value() instanceof BigInteger
                            ? item(target, new Constant(tokens.next().value()))
                            : new Expression.Attribute(target, tokens.name()));
        } else if (tokens.skip("[")) {
            Expression subscript = subscript(target);
            tokens.expect("]");
            return postfix(subscript);
        }
        return tokens.skip("(") ? postfix(call(target)) : target;
    }

    private Expression subscript(Expression target) {
        Expression start = tokens.at(":") ? NONE : expression();
        if (!tokens.skip(":")) {
            return item(target, start);
        }
        Expression stop = tokens.at(":") || tokens.at("]") ? NONE : expression();
        Expression step = tokens.skip(":") && !tokens.at("]") ? expression() : NONE;
        return scope ->
                Access.slice(target.evaluate(scope), start.evaluate(scope), stop.evaluate(scope), step.evaluate(scope));
    }

    private static Expression item(Expression target, Expression key) {
        return scope -> Access.item(target.evaluate(scope), key.evaluate(scope));
    }

    private Expression primary() {
        if (tokens.peek(0).kind() == Kind.NAME) {
            String name = tokens.name();
            return switch (name) {
                case "true", "True" -> new Constant(true);
                case "false", "False" -> new Constant(false);
                case "none", "None" -> NONE;
                default -> new Expression.Name(name);
            };
        } else if (tokens.peek(0).kind() == Kind.LITERAL) {
            return new Constant(
                    tokens.peek(0).value() instanceof String
                            ? adjacentStrings()
                            : tokens.next().value());
        } else if (tokens.skip("(")) {
            Expression inner = tokens.at(")") ? new Expression.Sequence(Items.Kind.TUPLE, List.of()) : tuple(true);
            tokens.expect(")");
            return inner;
        } else if (tokens.skip("[")) {
            return new Expression.Sequence(Items.Kind.LIST, separated("]", this::expression));
        } else if (tokens.skip("{")) {
            return dict();
        }
        throw tokens.unexpected("a value");
    }

    private String adjacentStrings() {
        StringBuilder text = new StringBuilder();
        while (tokens.peek(0).kind() == Kind.LITERAL && tokens.peek(0).value() instanceof String) {
            text.append(tokens.next().value());
        }
        return text.toString();
    }

    private Expression dict() {
        List<Map.Entry<Expression, Expression>> entries = separated("}", () -> {
            Expression key = expression();
            tokens.expect(":");
            return Map.entry(key, expression());
        });
        return scope -> {
            Dict dict = new Dict();
            entries.forEach(entry ->
                    dict.put(entry.getKey().evaluate(scope), entry.getValue().evaluate(scope)));
            return dict;
        };
    }

    private Expression call(Expression callee) {
        Arguments arguments = arguments();
        if (callee instanceof Expression.Attribute method && method.name().equals("xcom_pull")) {
            notePulledTasks(arguments.all());
        }
        return new Expression.Call(callee, arguments);
    }

    private Arguments arguments() {
        List<Argument> all = separated(")", () -> {
            boolean named =
                    tokens.peek(0).kind() == Kind.NAME && tokens.peek(1).text().equals("=");
            String name =
                    named || tokens.at("*") || tokens.at("**") ? tokens.next().text() : null;
            if (named) {
                tokens.expect("=");
            }
            return new Argument(name, expression());
        });
        for (int i = 1; i < all.size(); i++) {
            if (all.get(i).name() == null && all.get(i - 1).name() != null) {
                throw new Fault("an argument with no name follows a named one; move it forward or name it");
            }
        }
        return new Arguments(all);
    }

    private void notePulledTasks(List<Argument> arguments) {
        boolean ofOtherDag = arguments.stream().anyMatch(each -> "dag_id".equals(each.name()))
                || (arguments.size() > 1 && arguments.get(1).name() == null);
        for (Argument argument : arguments) {
            if (!ofOtherDag && (argument.name() == null || argument.name().equals("task_ids"))) {
                for (Expression id : argument.value() instanceof Expression.Sequence ids
                        ? ids.elements()
                        : List.of(argument.value())) {
                    literalText(id).ifPresent(pulledTaskIds);
                }
            }
        }
    }

    /** {@code map('upper')} names a filter, and {@code select('odd')} a test. */
    private static void checkNamedByArgument(String filter, List<Argument> arguments) {
        int index = filter.endsWith("attr") ? 1 : 0;
        if (NAMING_FILTERS.contains(filter)
                && arguments.size() > index
                && arguments.get(index).name() == null) {
            literalText(arguments.get(index).value()).ifPresent(filter.equals("map") ? Filters::check : Tests::check);
        }
    }

    private static Optional<String> literalText(Expression expression) {
        return expression instanceof Constant constant && constant.value() instanceof String text
                ? Optional.of(text)
                : Optional.empty();
    }
}
