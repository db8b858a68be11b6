package io.idlewind.engine.load.tree;

/** Something wrong at one place in a file. Its message reads "what is wrong; what to do". */
public final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String file;
    private final int line;

    public Fault(String file, int line, String message) {
        super(message, null, false, false);
        this.file = file;
        this.line = line;
    }

    public String file() {
        return file;
    }

    public int line() {
        return line;
    }

    public String message() {
        return String.valueOf(getMessage());
    }
}
