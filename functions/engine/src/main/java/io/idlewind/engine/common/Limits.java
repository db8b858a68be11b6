package io.idlewind.engine.common;

/** The stated limits. Past one comes a quick refusal that names it. */
public final class Limits {
    public static final int DEFINITION_BYTES = 16 << 20;
    public static final int YAML_DEPTH = 100;
    public static final int TASKS_PER_DAG = 20_000;
    public static final int MAPPED_INSTANCES = 100_000;
    public static final int CONF_BYTES = 256 << 10;
    public static final int XCOM_BYTES = 256 << 20;
    public static final int RENDERED_CHARS = 16 << 20;
    public static final int LOG_BYTES = 64 << 20;
    public static final int ID_CHARS = 250;

    private Limits() {}
}
