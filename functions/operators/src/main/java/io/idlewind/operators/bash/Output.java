package io.idlewind.operators.bash;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.idlewind.api.TaskFailure;
import io.idlewind.api.TaskLog;
import io.idlewind.operators.core.Encodings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/** Passes what a command prints to the task's log as it comes, and keeps the last line. */
final class Output extends OutputStream {
    private static final int LINE_CHARS = 16 << 20;
    private static final int BUFFER = 8192;

    private final OutputStream log;
    private final CharsetDecoder decoder;
    private final ByteBuffer undecoded = ByteBuffer.allocate(BUFFER);
    private final CharBuffer decoded = CharBuffer.allocate(2 * BUFFER);
    private final StringBuilder line = new StringBuilder();
    private boolean lineEnded;

    Output(TaskLog log, String encoding) {
        this.log = log.stream();
        decoder = charset(encoding)
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE);
    }

    static Charset charset(String name) {
        return Encodings.named(name, "output_encoding");
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, undecoded.remaining());
            undecoded.put(bytes, offset + done, count);
            done += count;
            decode(false);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        decode(true);
    }

    private void decode(boolean atEnd) throws IOException {
        decoder.decode(undecoded.flip(), decoded.clear(), atEnd);
        undecoded.compact();
        String text = decoded.flip().toString();
        if (text.isEmpty()) {
            return;
        }
        log.write(text.getBytes(UTF_8));
        int lineStart = text.lastIndexOf('\n', text.length() - 2) + 1;
        if (lineEnded || lineStart > 0) {
            line.setLength(0);
        }
        if (line.length() <= LINE_CHARS) {
            line.append(text, lineStart, text.length());
        }
        lineEnded = text.endsWith("\n");
    }

    /** As in Airflow: without the white space at its end, and empty if nothing was printed. */
    synchronized String lastLine() {
        if (line.length() > LINE_CHARS) {
            throw new TaskFailure("the command's last line, which becomes its XCom, is over the limit of 16 MB;"
                    + " send that output to a file, or print a shorter line after it");
        }
        return line.toString().stripTrailing();
    }
}
