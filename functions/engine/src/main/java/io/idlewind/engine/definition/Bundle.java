package io.idlewind.engine.definition;

import com.google.common.io.ByteSource;

/**
 * The files that DAGs need at run time, as a zip.
 *
 * @param hash of the files' names and contents, in hexadecimal
 */
public record Bundle(String hash, ByteSource zip) {
    /** Where the bundle with this hash is stored. */
    public static String blobKey(String hash) {
        return "bundles/" + hash;
    }
}
