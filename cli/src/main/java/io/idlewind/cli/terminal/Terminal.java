package io.idlewind.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A command's three streams. Results go to standard output; progress, notes and errors to standard error. All text is
 * made harmless on the way, so that nothing a task printed or a user named can drive the terminal.
 */
public final class Terminal {
    private static final Pattern COLOURS = Pattern.compile("\\e\\[[0-9;]*[mK]");

    private final InputStream in;
    private final PrintStream out;
    private final PrintStream err;
    private final String terminals;
    private final boolean plain;
    private boolean statusShown;

    /** {@code terminals} holds the digits of the streams that are terminals, such as {@code "012"}. */
    public Terminal(
            InputStream in, OutputStream out, OutputStream err, String terminals, Map<String, String> environment) {
        this.in = in;
        this.out = new PrintStream(out, false, UTF_8);
        this.err = new PrintStream(err, false, UTF_8);
        this.terminals = terminals;
        plain = !environment.getOrDefault("NO_COLOR", "").isEmpty() || "dumb".equals(environment.get("TERM"));
    }

    /** Spells out control characters, other than line breaks and tabs, and drops colour codes. */
    public static String harmless(String text) {
        // By hand, since a pattern takes seconds over a long log.
        String bare = (text.indexOf('\033') < 0 ? text : COLOURS.matcher(text).replaceAll(""))
                .replace("\r\n", "\n")
                .replace('\r', '\n');
        StringBuilder spelled = new StringBuilder();
        int copied = 0;
        for (int i = 0; i < bare.length(); i++) {
            if (isControl(bare.charAt(i))) {
                spelled.append(bare, copied, i).append(escape(bare.charAt(i)));
                copied = i + 1;
            }
        }
        return copied == 0 ? bare : spelled.append(bare, copied, bare.length()).toString();
    }

    /** Those that reorder text count too. */
    private static boolean isControl(char character) {
        return (Character.isISOControl(character) && character != '\n' && character != '\t')
                || (character >= 0x202A && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069);
    }

    static String escape(int character) {
        return "\\u" + HexFormat.of().toHexDigits((char) character);
    }

    /** Prints a line of the result. */
    public void print(Object... parts) {
        write(out, Text.of(parts).render(isFancy('1')) + "\n");
    }

    /** Prints part of the result with no line break after it. */
    public void append(String text) {
        write(out, harmless(text));
    }

    /** Prints a value that a script may capture: as it is, unless it is going to a terminal. */
    public void printExactly(String value) {
        write(out, (terminals.contains("1") ? harmless(value) : value) + "\n");
    }

    /** Prints a line beside the result. */
    public void note(Object... parts) {
        write(err, Text.of(parts).render(isFancy('2')) + "\n");
    }

    /** Prints the result as indented JSON. */
    public void json(@Nullable Object value) {
        json(value, true);
    }

    /** Prints one of a stream of results as a line of JSON. */
    public void jsonLine(Object value) {
        json(value, false);
    }

    private synchronized void json(@Nullable Object value, boolean indented) {
        clearStatus();
        JsonOutput.write(value, indented, out);
        write(out, "\n");
    }

    /** Shows one line that the next output replaces. It does nothing unless standard error is a terminal. */
    public synchronized void status(Object... parts) {
        if (isFancy('2')) {
            // With wrapping off, a long line is cut at the edge and can be erased again.
            write(err, "\033[?7l" + Text.of(parts).render(true).replace('\n', ' ') + "\033[?7h");
            statusShown = true;
        }
    }

    public synchronized void clearStatus() {
        if (statusShown) {
            statusShown = false;
            err.print("\r\033[K");
            err.flush();
        }
    }

    /** Whether whoever was reading standard output has gone, as {@code head} does. */
    public boolean isOutputClosed() {
        return out.checkError();
    }

    /** Whether there is someone to ask. */
    public boolean isInteractive() {
        return terminals.contains("0") && terminals.contains("2");
    }

    /** Asks a question whose answer is no unless someone types yes. */
    public boolean confirm(String question) throws IOException {
        if (!isInteractive()) {
            return false;
        }
        write(err, harmless(question) + " [y/N] ");
        String answer = new BufferedReader(new InputStreamReader(in, UTF_8)).readLine();
        return answer != null && answer.strip().matches("(?i)y|yes");
    }

    public InputStream input() {
        return in;
    }

    private boolean isFancy(char stream) {
        return !plain && terminals.indexOf(stream) >= 0;
    }

    private synchronized void write(PrintStream stream, String text) {
        clearStatus();
        stream.writeBytes(text.getBytes(UTF_8));
        stream.flush();
    }
}
