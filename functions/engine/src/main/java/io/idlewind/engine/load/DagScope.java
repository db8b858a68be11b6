package io.idlewind.engine.load;

/** What the tasks, groups and callbacks of one DAG are compiled against. */
record DagScope(
        Workspace workspace,
        Outline outline,
        Functions functions,
        TemplateChecks templates,
        Assets assets,
        Problems problems) {}
