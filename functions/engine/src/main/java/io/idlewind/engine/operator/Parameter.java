package io.idlewind.engine.operator;

import com.google.common.base.CaseFormat;
import io.idlewind.api.Aliases;
import io.idlewind.api.Code;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Templated;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One argument of an operator, as its record component declares it.
 *
 * @param templateFiles see {@link Templated#files}
 */
public record Parameter(
        String name,
        List<String> aliases,
        Type type,
        boolean nullable,
        @Nullable String defaultText,
        boolean templated,
        List<String> templateFiles,
        String doc) {

    static Parameter of(RecordComponent component) {
        Aliases aliases = component.getAnnotation(Aliases.class);
        Default fallback = component.getAnnotation(Default.class);
        Templated templated = component.getAnnotation(Templated.class);
        Doc doc = component.getAnnotation(Doc.class);
        return new Parameter(
                CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, component.getName()),
                aliases == null ? List.of() : List.of(aliases.value()),
                component.getGenericType(),
                component.getAnnotatedType().isAnnotationPresent(Nullable.class),
                fallback == null ? null : fallback.value(),
                templated != null,
                templated == null ? List.of() : List.of(templated.files()),
                doc == null ? "" : doc.value());
    }

    /** Whether its text is run as a command, query or the like, and so must keep data apart. */
    public boolean takesCode() {
        return type.getTypeName().contains(Code.class.getName());
    }

    public boolean required() {
        return !nullable && defaultText == null;
    }
}
