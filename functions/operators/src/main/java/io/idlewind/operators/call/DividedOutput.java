package io.idlewind.operators.call;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;

/** What an interpreter prints for one task after another, with a NUL and a divider after each task's share. */
final class DividedOutput extends OutputStream {
    private final byte[] divider;
    private final Runnable onDivider;
    private OutputStream share = OutputStream.nullOutputStream();
    /** How much of a divider the latest bytes would be the start of. They are held back. */
    private int matched;

    DividedOutput(String divider, Runnable onDivider) {
        this.divider = ("\0" + divider).getBytes(US_ASCII);
        this.onDivider = onDivider;
    }

    /** Sends all up to the next divider to this stream. */
    synchronized void sendTo(OutputStream next) {
        share = next;
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        int unsent = offset;
        for (int i = offset; i < offset + length; i++) {
            if (matched > 0 && bytes[i] != divider[matched]) {
                share.write(divider, 0, matched);
                matched = 0;
            }
            if (bytes[i] == divider[matched]) {
                share.write(bytes, unsent, i - unsent);
                unsent = i + 1;
                if (++matched == divider.length) {
                    matched = 0;
                    share = OutputStream.nullOutputStream();
                    onDivider.run();
                }
            }
        }
        share.write(bytes, unsent, offset + length - unsent);
    }
}
