package io.idlewind.engine.definition;

import java.util.List;

/** DAGs that were loaded together, and the bundle that they share. */
public record Deployment(List<DagDefinition> dags, Bundle bundle) {}
