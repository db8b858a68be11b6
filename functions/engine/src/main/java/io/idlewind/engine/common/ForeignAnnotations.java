package io.idlewind.engine.common;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import io.idlewind.api.TaskFailure;
import java.lang.annotation.Annotation;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the annotations of a bundle's own copy of jackson-databind, which ours would pass over as strangers. A standard
 * naming strategy is applied. A custom serializer cannot be, so it is refused rather than ignored.
 */
final class ForeignAnnotations extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1L;

    @Override
    public @Nullable Object findNamingStrategy(AnnotatedClass type) {
        Annotation naming = foreign(type, "JsonNaming");
        if (naming == null) {
            return super.findNamingStrategy(type);
        }
        try {
            Class<?> strategy =
                    (Class<?>) naming.annotationType().getMethod("value").invoke(naming);
            if (!strategy.getName().contains("jackson.databind.")) {
                throw unusable(naming, type);
            }
            return Class.forName(PropertyNamingStrategies.class.getName() + "$" + strategy.getSimpleName());
        } catch (ReflectiveOperationException _) {
            throw unusable(naming, type);
        }
    }

    @Override
    public @Nullable Object findSerializer(Annotated element) {
        refuse(element, "JsonSerialize");
        return super.findSerializer(element);
    }

    @Override
    public @Nullable Object findDeserializer(Annotated element) {
        refuse(element, "JsonDeserialize");
        return super.findDeserializer(element);
    }

    private static void refuse(Annotated element, String name) {
        Annotation annotation = foreign(element, name);
        if (annotation != null) {
            throw unusable(annotation, element);
        }
    }

    private static @Nullable Annotation foreign(Annotated element, String name) {
        if (element.getAnnotated() != null) {
            for (Annotation annotation : element.getAnnotated().getAnnotations()) {
                Class<?> type = annotation.annotationType();
                if (type.getName().endsWith("jackson.databind.annotation." + name)
                        && !Objects.equals(type.getClassLoader(), JsonNaming.class.getClassLoader())) {
                    return annotation;
                }
            }
        }
        return null;
    }

    private static TaskFailure unusable(Annotation annotation, Annotated element) {
        return new TaskFailure("the @" + annotation.annotationType().getSimpleName() + " of " + element.getName()
                + " belongs to the bundle's own jackson-databind, which XCom does not use; use @JsonValue,"
                + " @JsonCreator or @JsonProperty, or leave jackson-databind out of the bundle");
    }
}
