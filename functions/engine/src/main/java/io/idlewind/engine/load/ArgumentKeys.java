package io.idlewind.engine.load;

import io.idlewind.api.FunctionRef;
import io.idlewind.engine.operator.Parameter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The keys under which a task may give an operator's argument. */
public final class ArgumentKeys {
    static final String JAVA_CALLABLE = "java_callable";

    private ArgumentKeys() {}

    public static List<String> of(Parameter parameter) {
        List<String> names = new ArrayList<>(List.of(parameter.name()));
        names.addAll(parameter.aliases());
        List<String> spellings = new ArrayList<>(names);
        if (parameter.type().equals(Duration.class)) {
            names.forEach(name -> spellings.addAll(List.of(name + "_sec", name + "_secs")));
        } else if (parameter.type().equals(FunctionRef.class)) {
            if (List.of("success", "failure").contains(parameter.name())) {
                // dag-factory's names for a SqlSensor's functions.
                names.add(parameter.name() + "_check");
            }
            names.forEach(name -> spellings.addAll(List.of(name + "_name", name + "_file", name + "_lambda")));
            if (parameter.name().equals("python_callable")) {
                spellings.add(JAVA_CALLABLE);
            }
        }
        return spellings.stream().distinct().toList();
    }
}
