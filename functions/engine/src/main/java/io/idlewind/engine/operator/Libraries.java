package io.idlewind.engine.operator;

import com.google.common.collect.Iterables;
import io.idlewind.api.Aliases;
import io.idlewind.api.Library;
import io.idlewind.api.Operator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** The operators and hooks that the {@link Library} services on a class path offer. */
public final class Libraries {
    private static final Libraries BUILT_IN =
            new Libraries(ServiceLoader.load(Library.class, Libraries.class.getClassLoader()));

    /** Read only as far as needed, since reaching its end opens every jar. The first to offer a name has it. */
    private final Iterable<Library> libraries;

    private final Map<String, Optional<OperatorType>> found = new ConcurrentHashMap<>();

    private Libraries(Iterable<Library> libraries) {
        this.libraries = libraries;
    }

    /** Idlewind's own, and then those that the class loader can see. */
    public static Libraries seenBy(ClassLoader classes) {
        return classes.equals(Libraries.class.getClassLoader())
                ? BUILT_IN
                : new Libraries(Iterables.concat(
                        ServiceLoader.load(Library.class, Libraries.class.getClassLoader()),
                        ServiceLoader.load(Library.class, classes)));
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
        return first(name, type -> Operator.class.isAssignableFrom(type) && answersTo(type, name))
                .map(OperatorType::of);
    }

    /** Every operator, in order of name. */
    public synchronized List<OperatorType> operators() {
        Map<String, OperatorType> bySimpleName = new TreeMap<>();
        for (Library library : libraries) {
            library.types().stream()
                    .filter(Operator.class::isAssignableFrom)
                    .forEach(type -> bySimpleName.putIfAbsent(type.getSimpleName(), OperatorType.of(type)));
        }
        return List.copyOf(bySimpleName.values());
    }

    /** The class that implements a hook's interface. */
    public <H> Optional<Class<? extends H>> hook(Class<H> type) {
        return first(type.getSimpleName(), type::isAssignableFrom).map(found -> found.asSubclass(type));
    }

    private synchronized Optional<Class<?>> first(String name, Predicate<Class<?>> wanted) {
        for (Library library : libraries) {
            if (library.mayOffer(name)) {
                Optional<Class<?>> type =
                        library.types().stream().filter(wanted).findFirst();
                if (type.isPresent()) {
                    return type;
                }
            }
        }
        return Optional.empty();
    }

    private static boolean answersTo(Class<?> type, String name) {
        if (type.getSimpleName().equals(name)) {
            return true;
        }
        Aliases aliases = type.getAnnotation(Aliases.class);
        return aliases != null && List.of(aliases.value()).contains(name);
    }
}
