package io.idlewind.engine.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Python's {@code UUID}. */
record Uuid(UUID id) implements PyObject {
    /** The same id for the same namespace and name: version 3 hashes them with MD5, and version 5 with SHA-1. */
    static Uuid named(Args args, int version) {
        if (!(args.get("namespace") instanceof Uuid namespace)) {
            throw Py.expected("a UUID such as macros.uuid.NAMESPACE_URL", args.get("namespace"));
        }
        Budget.scan(args.text("name"));
        try {
            MessageDigest digest = MessageDigest.getInstance(version == 3 ? "MD5" : "SHA-1");
            digest.update(HexFormat.of().parseHex(namespace.hex()));
            byte[] hash = digest.digest(args.text("name").getBytes(UTF_8));
            hash[6] = (byte) ((hash[6] & 0x0f) | (version << 4));
            hash[8] = (byte) ((hash[8] & 0x3f) | 0x80);
            ByteBuffer bits = ByteBuffer.wrap(hash);
            return new Uuid(new UUID(bits.getLong(), bits.getLong()));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has this hash", e);
        }
    }

    @Override
    public String type() {
        return "UUID";
    }

    @Override
    public @Nullable Object attribute(String name) {
        return name.equals("hex") ? hex() : null;
    }

    @Override
    public String str() {
        return id.toString();
    }

    private String hex() {
        return str().replace("-", "");
    }
}
