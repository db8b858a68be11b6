package io.idlewind.cli.embedded;

import com.google.common.io.Resources;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/** Keeps SQLite's native library in the launcher's cache. Left alone, the driver unpacks a copy at every start. */
final class NativeLibrary {
    private static final String PATH = "org.sqlite.lib.path";

    private NativeLibrary() {}

    static synchronized void locate() throws IOException {
        String cache = System.getProperty("idlewind.cache");
        if (cache == null || System.getProperty(PATH) != null || !Files.isWritable(Path.of(cache))) {
            return;
        }
        Path folder = Path.of(cache, "sqlite-" + SQLiteJDBCLoader.getVersion() + "-" + System.getProperty("os.arch"));
        String name = LibraryLoaderUtil.getNativeLibName();
        if (!Files.exists(folder.resolve(name))) {
            URL packed = SQLiteJDBCLoader.class.getResource(LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name);
            if (packed == null) {
                return;
            }
            Disk.write(folder.resolve(name), Resources.asByteSource(packed));
        }
        System.setProperty(PATH, folder.toString());
        // The driver lists this folder, looking for copies that it left behind.
        System.setProperty("org.sqlite.tmpdir", folder.toString());
    }
}
