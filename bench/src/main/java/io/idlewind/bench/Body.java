package io.idlewind.bench;

/** What each task of a workload is. */
enum Body {
    JAVA("operator: Noop"),
    BASH("operator: BashOperator, bash_command: ':'"),
    PYTHON("operator: PythonOperator, python_callable: bodies.noop"),
    /** For the launcher, which does not have the benchmark's operators. Like them, it goes through a worker. */
    EMPTY("operator: EmptyOperator");

    private final String yaml;

    Body(String yaml) {
        this.yaml = yaml;
    }

    String yaml() {
        return yaml;
    }
}
