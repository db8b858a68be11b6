package io.idlewind.operators.sql;

/** How a database reads quotes and comments. */
public enum Dialect {
    POSTGRES,
    /** Also PostgreSQL with {@code standard_conforming_strings} off: a backslash escapes in every string. */
    REDSHIFT,
    MYSQL,
    MYSQL_WITHOUT_BACKSLASH_ESCAPES,
    SQLITE,
    /** Its queries are Trino's, but its DDL is Hive's, and only there does a backslash escape. */
    ATHENA,
    /** Any other. Only what means the same in every database is allowed. */
    OTHER;

    boolean isPostgres() {
        return this == POSTGRES || this == REDSHIFT;
    }

    boolean isMySql() {
        return this == MYSQL || this == MYSQL_WITHOUT_BACKSLASH_ESCAPES;
    }

    boolean hasBackslashEscapes() {
        return this == REDSHIFT || this == MYSQL;
    }
}
