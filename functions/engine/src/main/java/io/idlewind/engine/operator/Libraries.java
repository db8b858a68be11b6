package io.idlewind.engine.operator;

import io.idlewind.api.Aliases;
import io.idlewind.api.Library;
import io.idlewind.api.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** The operators and hooks that the {@link Library} services on a class path offer. */
public final class Libraries {
    private static final Libraries BUILT_IN = new Libraries(Libraries.class.getClassLoader());

    private final List<Library> libraries = new ArrayList<>();
    private final Map<String, Optional<OperatorType>> found = new ConcurrentHashMap<>();

    /** Those that the class loader can see. */
    public Libraries(ClassLoader classes) {
        ServiceLoader.load(Library.class, classes).forEach(libraries::add);
    }

    /** Those on Idlewind's own class path. */
    public static Libraries builtIn() {
        return BUILT_IN;
    }

    /** The operator with this simple name or alias. */
    public Optional<OperatorType> operator(String name) {
        return found.computeIfAbsent(name, this::search);
    }

    private Optional<OperatorType> search(String name) {
        Map<String, Class<?>> bySimpleName = typesOf(library -> library.mayOffer(name));
        return Optional.<Class<?>>ofNullable(bySimpleName.get(name))
                .or(() -> bySimpleName.values().stream()
                        .filter(type -> hasAlias(type, name))
                        .findFirst())
                .filter(Operator.class::isAssignableFrom)
                .map(OperatorType::of);
    }

    /** Every operator, in order of name. */
    public List<OperatorType> operators() {
        return typesOf(library -> true).values().stream()
                .filter(Operator.class::isAssignableFrom)
                .map(OperatorType::of)
                .toList();
    }

    /** The class that implements a hook's interface. */
    public <H> Optional<Class<? extends H>> hook(Class<H> type) {
        return typesOf(library -> library.mayOffer(type.getSimpleName())).values().stream()
                .filter(type::isAssignableFrom)
                .findFirst()
                .map(found -> found.asSubclass(type));
    }

    private Map<String, Class<?>> typesOf(Predicate<Library> wanted) {
        Map<String, Class<?>> bySimpleName = new TreeMap<>();
        for (Library library : libraries) {
            if (wanted.test(library)) {
                library.types().forEach(type -> bySimpleName.put(type.getSimpleName(), type));
            }
        }
        return bySimpleName;
    }

    private static boolean hasAlias(Class<?> type, String name) {
        Aliases aliases = type.getAnnotation(Aliases.class);
        return aliases != null && List.of(aliases.value()).contains(name);
    }
}
