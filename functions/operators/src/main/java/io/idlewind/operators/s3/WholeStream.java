package io.idlewind.operators.s3;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** Fails if a body ends early, which the JDK's {@code HttpURLConnection} reports as a plain end of stream. */
public final class WholeStream extends InputStream {
    private final InputStream body;
    private long missing;

    private WholeStream(InputStream body, long length) {
        this.body = body;
        missing = length;
    }

    public static InputStream of(ResponseInputStream<GetObjectResponse> object) {
        Long length = object.response().contentLength();
        return length == null ? object : new WholeStream(object, length);
    }

    @Override
    public int read() throws IOException {
        int next = body.read();
        count(next < 0 ? -1 : 1);
        return next;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int read = body.read(buffer, offset, length);
        count(read);
        return read;
    }

    private void count(int read) throws EOFException {
        if (read >= 0) {
            missing -= read;
        } else if (missing > 0) {
            throw new EOFException("the connection closed " + missing + " bytes before the object's end");
        }
    }

    @Override
    public void close() throws IOException {
        body.close();
    }
}
