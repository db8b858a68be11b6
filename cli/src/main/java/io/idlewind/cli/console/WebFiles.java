package io.idlewind.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The console's own files and its two libraries. They hold no data, so they need no token. */
final class WebFiles {
    private static final String FOLDER = "/io/idlewind/cli/console/web";
    private static final String ENTRY = "/main.js";
    private static final Pattern FILE = Pattern.compile("(?:/[a-z-]+)+\\.(html|js|css|svg)");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");

    /** The versions are those in the pom. */
    private static final Map<String, String> LIBRARIES = Map.of(
            "/vendor/preact.js", "/META-INF/resources/webjars/preact/10.28.0/dist/preact.mjs",
            "/vendor/hooks.js", "/META-INF/resources/webjars/preact/10.28.0/hooks/dist/hooks.mjs",
            "/vendor/htm.js", "/META-INF/resources/_static/htm/3.1.1/dist/htm.mjs");

    /** Nothing from elsewhere, no inline code but the import map, and no way to turn a string into markup. */
    static final String POLICY = "default-src 'none'; script-src 'self' 'sha256-" + hashOfImportMap()
            + "'; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none';"
            + " frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

    private WebFiles() {}

    static Reply at(String path) {
        Matcher file = FILE.matcher(path.equals("/") ? "/index.html" : path);
        if (!file.matches()) {
            throw missing();
        }
        String text = path.equals(ENTRY) ? Linker.link(ENTRY, WebFiles::read) : read(file.group());
        return new Reply(200, requireNonNull(TYPES.get(file.group(1))), text.getBytes(UTF_8));
    }

    private static String read(String path) {
        // The module looks in the class path alone, where the class would first search all of the JDK.
        try (InputStream in =
                WebFiles.class.getModule().getResourceAsStream(LIBRARIES.getOrDefault(path, FOLDER + path))) {
            if (in == null) {
                throw missing();
            }
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Refusal missing() {
        return new Refusal(404, "there is no such page");
    }

    private static String hashOfImportMap() {
        String page = read("/index.html");
        String opening = "<script type=\"importmap\">";
        int start = page.indexOf(opening) + opening.length();
        String map = page.substring(start, page.indexOf("</script>", start));
        return Base64.getEncoder()
                .encodeToString(Hashing.sha256().hashString(map, UTF_8).asBytes());
    }
}
