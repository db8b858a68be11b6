package io.idlewind.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.io.ByteStreams;
import io.idlewind.cli.control.Requests;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Limits;
import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the files and the standard input that commands are given. */
final class Inputs {
    static final String STANDARD_INPUT = "-";

    private Inputs() {}

    /** The text of a file, or of standard input, without any byte order mark. */
    static String read(String file, Terminal terminal) {
        boolean piped = file.equals(STANDARD_INPUT);
        String name = piped ? "standard input" : file;
        try (InputStream in = piped ? terminal.input() : Files.newInputStream(Path.of(file))) {
            byte[] bytes = ByteStreams.limit(in, Limits.DEFINITION_BYTES + 1L).readAllBytes();
            if (bytes.length > Limits.DEFINITION_BYTES) {
                throw new BadInput(name + " is past the limit of " + (Limits.DEFINITION_BYTES >> 20) + " MB");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new BadInput(name + " is not UTF-8 text; save it as UTF-8", e);
        } catch (IOException e) {
            throw new BadInput(name + " cannot be read; check that it exists, and its permissions", e);
        }
    }

    /** A value that is typed unseen, or else piped in, without the line break that ends it. */
    static String secret(String name, Terminal terminal) {
        Console console = terminal.isInteractive() ? System.console() : null;
        String value = console == null
                ? read(STANDARD_INPUT, terminal).replaceFirst("\\r?\\n\\z", "")
                : new String(requireNonNullElse(
                        console.readPassword("Value of %s: ", Terminal.harmless(name)), new char[0]));
        if (value.isEmpty()) {
            throw new BadInput("no value was given for '" + name + "'; type it, pipe it in, or put it after the name");
        }
        return value;
    }

    /** The value of {@code --conf}. */
    static Map<String, Object> conf(@Nullable String option, Terminal terminal) {
        if (option == null) {
            return Map.of();
        }
        boolean elsewhere = option.startsWith("@") || option.equals(STANDARD_INPUT);
        return Requests.object("--conf", elsewhere ? read(option.replaceFirst("^@", ""), terminal) : option);
    }
}
