package io.idlewind.engine.load;

import io.idlewind.engine.load.bundle.DagFolder;
import java.time.Instant;

/** What all the DAGs of one load are compiled against. */
record Workspace(DagFolder folder, Documents documents, OperatorFinder operators, PythonFiles python, Instant now) {}
