package io.idlewind.engine.template;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parsed expression. It holds no state, so threads share it. */
interface Expression {
    Object evaluate(Scope scope);

    record Constant(Object value) implements Expression {
        @Override
        public Object evaluate(Scope scope) {
            return value;
        }
    }

    record Name(String name) implements Expression {
        @Override
        public Object evaluate(Scope scope) {
            return scope.get(name);
        }
    }

    record Sequence(Items.Kind kind, List<Expression> elements) implements Expression {
        @Override
        public Object evaluate(Scope scope) {
            return new Items(
                    kind,
                    elements.stream().map(element -> element.evaluate(scope)).toList());
        }
    }

    record Attribute(Expression target, String name) implements Expression {
        @Override
        public Object evaluate(Scope scope) {
            return Access.attribute(target.evaluate(scope), name);
        }
    }

    record Call(Expression callee, Arguments arguments) implements Expression {
        @Override
        public Object evaluate(Scope scope) {
            return Access.call(callee.evaluate(scope), arguments.evaluate(scope));
        }
    }

    /** Filters in a row. {@code safe} lifts the mark of data only where it comes last. */
    record Pipeline(List<Stage> stages) {
        record Stage(String filter, Arguments arguments) {}

        Object apply(Object input, Scope scope) {
            Object value = input;
            for (int i = 0; i < stages.size(); i++) {
                Stage stage = stages.get(i);
                boolean keepsMark = stage.filter.equals("safe") && i < stages.size() - 1 && Data.isIn(value);
                value = Data.markIf(keepsMark, Filters.apply(stage.filter, value, stage.arguments.evaluate(scope)));
            }
            return value;
        }
    }

    /** A call's arguments. One named {@code *} is a list to spread, and one named {@code **} a dict. */
    record Arguments(List<Argument> all) {
        static final Arguments NONE = new Arguments(List.of());

        record Argument(@Nullable String name, Expression value) {}

        Args evaluate(Scope scope) {
            Budget.work(2);
            List<Object> positional = new ArrayList<>();
            Map<String, Object> keywords = new LinkedHashMap<>();
            for (Argument argument : all) {
                Object value = argument.value.evaluate(scope);
                if (argument.name == null) {
                    positional.add(value);
                } else if (argument.name.equals("*")) {
                    positional.addAll(Py.iterate(value));
                } else if (argument.name.equals("**")) {
                    spread(value, keywords);
                } else {
                    put(keywords, argument.name, value);
                }
            }
            return new Args(positional, keywords);
        }

        private static void spread(Object dict, Map<String, Object> keywords) {
            for (Dict.Entry entry : Py.dict(dict).entries()) {
                // A keyword carries no mark, so one from data has to be harmless wherever it is printed.
                if ((dict instanceof Data || Data.isIn(entry.key()))
                        && !Py.text(entry.key()).matches("[A-Za-z_]\\w*")) {
                    throw new Fault("** on conf or XCom takes only keys that are plain names; pass the dict itself");
                }
                put(keywords, Py.text(entry.key()), Data.inherit(dict, entry.value()));
            }
        }

        private static void put(Map<String, Object> keywords, String name, Object value) {
            if (keywords.put(name, value) != null) {
                throw new Fault("the argument '" + name + "' is given twice; give it once");
            }
        }
    }
}
