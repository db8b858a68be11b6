package io.idlewind.api.dag;

import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The types that a lambda was compiled with. Those of a method reference are whole, as in {@code List<Order>}; those of
 * any other lambda are erased.
 */
record Signature(List<Type> parameters, Type result) {
    static Signature of(Work lambda) {
        try {
            Method describe = lambda.getClass().getDeclaredMethod("writeReplace");
            describe.setAccessible(true);
            return of(
                    (SerializedLambda) describe.invoke(lambda),
                    lambda.getClass().getClassLoader());
        } catch (ReflectiveOperationException notALambda) {
            return new Signature(List.of(), Object.class);
        }
    }

    private static Signature of(SerializedLambda lambda, ClassLoader classes) throws ClassNotFoundException {
        MethodType erased = MethodType.fromMethodDescriptorString(lambda.getInstantiatedMethodType(), classes);
        List<Type> parameters = new ArrayList<>(erased.parameterList());
        Type result = erased.returnType();
        for (Method method : Class.forName(lambda.getImplClass().replace('/', '.'), false, classes)
                .getDeclaredMethods()) {
            if (method.getName().equals(lambda.getImplMethodName())
                    && descriptorOf(method).equals(lambda.getImplMethodSignature())) {
                Type[] declared = method.getGenericParameterTypes();
                // Captured values and a receiver come first, so the two lists line up at their ends.
                for (int back = 1; back <= Math.min(declared.length, parameters.size()); back++) {
                    int at = parameters.size() - back;
                    parameters.set(at, fuller(parameters.get(at), declared[declared.length - back]));
                }
                result = fuller(result, method.getGenericReturnType());
            }
        }
        return new Signature(parameters, result);
    }

    Type parameter(int position) {
        return position < parameters.size() ? parameters.get(position) : Object.class;
    }

    /** The second type if it says more of the same class than the first does. */
    static Type fuller(Type type, Type other) {
        boolean sameClass = other instanceof ParameterizedType generic
                && generic.getRawType().equals(type);
        return type.equals(Object.class) || (sameClass && isWhole(other)) ? other : type;
    }

    private static boolean isWhole(Type type) {
        return type instanceof ParameterizedType generic
                ? Arrays.stream(generic.getActualTypeArguments()).allMatch(Signature::isWhole)
                : type instanceof Class;
    }

    static boolean is(Type type, Class<?> raw) {
        return (type instanceof ParameterizedType generic ? generic.getRawType() : type).equals(raw);
    }

    /** What a list or an optional holds. */
    static Type contentOf(Type type) {
        return type instanceof ParameterizedType generic && generic.getActualTypeArguments().length == 1
                ? generic.getActualTypeArguments()[0]
                : Object.class;
    }

    static Type listOf(Type item) {
        return new ListType(item);
    }

    private static String descriptorOf(Method method) {
        return MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                .toMethodDescriptorString();
    }

    private record ListType(Type item) implements ParameterizedType {
        @Override
        public Type[] getActualTypeArguments() {
            return new Type[] {item};
        }

        @Override
        public Type getRawType() {
            return List.class;
        }

        @Override
        public @Nullable Type getOwnerType() {
            return null;
        }
    }
}
