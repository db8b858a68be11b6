package io.idlewind.api;

import java.util.List;
import java.util.Locale;

/** The names that, by Airflow's rule, hold secrets. See {@link TaskLog#mask}. */
public final class SensitiveNames {
    private static final List<String> WORDS = List.of(
            "access_token",
            "api_key",
            "apikey",
            "authorization",
            "passphrase",
            "passwd",
            "password",
            "private_key",
            "secret",
            "token",
            "keyfile_dict",
            "service_account");

    private SensitiveNames() {}

    public static boolean includes(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replace('-', '_');
        return WORDS.stream().anyMatch(plain::contains);
    }
}
