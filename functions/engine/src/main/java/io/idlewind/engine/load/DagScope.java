package io.idlewind.engine.load;

import io.idlewind.engine.load.tree.Budget;

/**
 * What the tasks, groups and callbacks of one DAG are compiled against.
 *
 * @param inherited counts the copies of {@code default_args} that tasks get
 */
record DagScope(
        Workspace workspace,
        Outline outline,
        FunctionReader functions,
        TemplateChecks templates,
        AssetReader assets,
        Budget inherited,
        Problems problems) {}
