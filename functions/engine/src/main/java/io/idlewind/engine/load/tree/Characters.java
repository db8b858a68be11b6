package io.idlewind.engine.load.tree;

import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.Constant;

/**
 * Feeds SnakeYAML from text in memory. Its own reader copies all that it has looked ahead at for every further
 * kilobyte, so that one line of a few megabytes takes minutes.
 */
final class Characters extends StreamReader {
    private static final int[] NO_SNIPPET = {};

    private final String text;
    private int index;
    private int line;
    private int column;

    Characters(String text, String file) {
        super("");
        this.text = text;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!isPrintable(c) && !Character.isSurrogate(c)) {
                throw new Fault(
                        file,
                        Environment.lineAt(text, i),
                        "YAML does not allow the character U+%04X; remove it".formatted((int) c));
            }
        }
    }

    @Override
    public int peek() {
        return peek(0);
    }

    @Override
    public int peek(int ahead) {
        return index + ahead < text.length() ? text.charAt(index + ahead) : '\0';
    }

    @Override
    public String prefix(int length) {
        return text.substring(index, Math.min(text.length(), index + length));
    }

    @Override
    public String prefixForward(int length) {
        String prefix = prefix(length);
        forward(length);
        return prefix;
    }

    @Override
    public void forward() {
        forward(1);
    }

    @Override
    public void forward(int length) {
        for (int end = Math.min(text.length(), index + length); index < end; index++) {
            char c = text.charAt(index);
            if (Constant.LINEBR.has(c) || (c == '\r' && peek(1) != '\n')) {
                line++;
                column = 0;
            } else if (c != '\uFEFF') {
                column++;
            }
        }
    }

    @Override
    public Mark getMark() {
        return new Mark("", index, line, column, NO_SNIPPET, 0);
    }

    @Override
    public int getIndex() {
        return index;
    }

    @Override
    public int getLine() {
        return line;
    }

    @Override
    public int getColumn() {
        return column;
    }
}
