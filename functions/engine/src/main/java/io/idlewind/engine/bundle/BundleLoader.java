package io.idlewind.engine.bundle;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Loads a bundle's classes. Its own libraries come before Idlewind's, so that it may bring any version of Jackson or
 * Guava; only what the two sides hand each other is always shared.
 */
public final class BundleLoader extends URLClassLoader {
    private static final ClassLoader OURS = BundleLoader.class.getClassLoader();
    private static final String SERVICES = "META-INF/services/";
    private static final List<String> SHARED =
            List.of("io.idlewind.", "org.jspecify.", "com.fasterxml.jackson.annotation.");

    static {
        registerAsParallelCapable();
    }

    public BundleLoader(List<Path> classPath) {
        super(classPath.stream().map(BundleLoader::urlOf).toArray(URL[]::new), OURS);
    }

    /** Does the work with the thread's context class loader set, which is where libraries look for plug-ins. */
    public static <T> T within(ClassLoader classes, Callable<T> work) throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(classes);
        try {
            return work.call();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            String file = name.replace('.', '/') + ".class";
            boolean own = findResource(file) != null
                    && SHARED.stream().noneMatch(name::startsWith)
                    && getPlatformClassLoader().getResource(file) == null;
            return own ? findClass(name) : super.loadClass(name, resolve);
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : OURS.getResource(name);
    }

    /** Our providers of a service are of no use to a bundle that has its own copy of that service's interface. */
    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> found = Collections.list(findResources(name));
        if (!name.startsWith(SERVICES) || !defines(name.substring(SERVICES.length()))) {
            found.addAll(Collections.list(OURS.getResources(name)));
        }
        return Collections.enumeration(found);
    }

    private boolean defines(String className) {
        try {
            return equals(loadClass(className).getClassLoader());
        } catch (ClassNotFoundException _) {
            return false;
        }
    }

    private static URL urlOf(Path path) {
        try {
            return path.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
