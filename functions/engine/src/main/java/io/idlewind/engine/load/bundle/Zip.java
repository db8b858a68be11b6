package io.idlewind.engine.load.bundle;

import com.google.common.io.ByteSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.NavigableMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A bundle's bytes, which depend on the files' names and contents alone. They are packed only when asked for. */
public final class Zip extends ByteSource {
    // The first day of 1980 would make the JDK add a field that depends on the time zone.
    private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private final NavigableMap<String, byte[]> files;

    public Zip(NavigableMap<String, byte[]> files) {
        this.files = files;
    }

    @Override
    public InputStream openStream() throws IOException {
        return new ByteArrayInputStream(read());
    }

    @Override
    public byte[] read() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setTimeLocal(FIXED_TIME);
                zip.putNextEntry(entry);
                zip.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
