package io.idlewind.api.hook;

import java.util.Map;

/** What a web service answered. */
public interface Response {
    int status();

    /** The URL that answered, after any redirects. */
    String url();

    /** The headers, whose names match in any case. */
    Map<String, String> headers();

    byte[] bytes();

    /** The body in the charset that its content type names, or else UTF-8. */
    String text();

    /** The body as a record, or any other type that Jackson reads. Fields that the type lacks are passed over. */
    <T> T json(Class<T> type);
}
