package io.idlewind.engine.tries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.TaskLog;
import io.idlewind.engine.common.Limits;
import io.idlewind.engine.port.Blobs;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects a step's log in bounded memory. Past the limit it keeps the head and the tail. */
public final class LogWriter implements TaskLog {
    private static final int CHUNK_BYTES = 2 << 20;
    private static final int KEPT_TAIL_CHARS = 1 << 20;
    private static final int HEAD_CHARS = Limits.LOG_BYTES - KEPT_TAIL_CHARS;

    private final Blobs blobs;
    private final Supplier<String> newKey;
    private final Redactor redactor;
    private final ByteArrayOutputStream unread = new ByteArrayOutputStream(0);
    private final StringBuilder overflow = new StringBuilder(0);
    private String unsettled = "";
    private LogText text;
    private long dropped;

    public LogWriter(Blobs blobs, Supplier<String> newKey, Redactor redactor, @Nullable LogText earlier) {
        this.blobs = blobs;
        this.newKey = newKey;
        this.redactor = redactor;
        text = requireNonNullElse(earlier, LogText.EMPTY);
    }

    @Override
    public void info(String line) {
        byte[] bytes = (line + "\n").getBytes(UTF_8);
        write(bytes, 0, bytes.length);
    }

    @Override
    public void mask(String secret) {
        redactor.add(secret);
    }

    @Override
    public OutputStream stream() {
        return new OutputStream() {
            @Override
            public void write(int one) {
                LogWriter.this.write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                LogWriter.this.write(bytes, offset, length);
            }
        };
    }

    /**
     * The log for the try's record; null if it is empty.
     *
     * @param complete whether the step is over, so that nothing need be held back
     * @param inlineBytes how much may stay in the record
     */
    public synchronized @Nullable LogText store(boolean complete, int inlineBytes) {
        drain(complete);
        if (complete && (dropped > 0 || !overflow.isEmpty())) {
            String gap =
                    "\n[" + dropped + " characters are left out: a log keeps " + (Limits.LOG_BYTES >> 20) + " MB]\n";
            // A sensor that is past the limit adds nothing more, or each check would add a tail.
            text = text.length() > HEAD_CHARS + 1 ? text : text.plus((dropped > 0 ? gap : "") + overflow);
            overflow.setLength(0);
            dropped = 0;
        }
        if (text.tail().length() > inlineBytes || text.tail().getBytes(UTF_8).length > inlineBytes) {
            text = text.spill(newKey.get(), blobs);
        }
        return text.length() == 0 ? null : text;
    }

    private synchronized void write(byte[] bytes, int offset, int length) {
        for (int done = 0; done < length; done += CHUNK_BYTES) {
            unread.write(bytes, offset + done, Math.min(CHUNK_BYTES, length - done));
            if (unread.size() >= CHUNK_BYTES) {
                store(false, 0);
            }
        }
    }

    private void drain(boolean complete) {
        if (unread.size() == 0 && unsettled.isEmpty()) {
            return;
        }
        byte[] bytes = unread.toByteArray();
        int whole = complete ? bytes.length : wholeCharacters(bytes);
        unread.reset();
        unread.write(bytes, whole, bytes.length - whole);
        String fresh = unsettled + new String(bytes, 0, whole, UTF_8);
        int settled = complete ? fresh.length() : redactor.settledLength(fresh);
        unsettled = fresh.substring(settled);
        keep(redactor.mask(fresh.substring(0, settled)));
    }

    private void keep(String masked) {
        int room = boundary(masked, Math.clamp(HEAD_CHARS - text.length(), 0, masked.length()));
        text = text.plus(masked.substring(0, room));
        overflow.append(masked, room, masked.length());
        int excess = boundary(overflow, Math.max(0, overflow.length() - KEPT_TAIL_CHARS));
        overflow.delete(0, excess);
        dropped += excess;
    }

    /** The position, or the next one if it would split a surrogate pair. */
    private static int boundary(CharSequence text, int position) {
        return position < text.length() && Character.isLowSurrogate(text.charAt(position)) ? position + 1 : position;
    }

    /** The length without a last character whose bytes have not all come. */
    private static int wholeCharacters(byte[] bytes) {
        for (int back = 1; back <= Math.min(3, bytes.length); back++) {
            int leadingOnes = Integer.numberOfLeadingZeros(~bytes[bytes.length - back] << 24);
            if (leadingOnes != 1) {
                return leadingOnes > back ? bytes.length - back : bytes.length;
            }
        }
        return bytes.length;
    }
}
