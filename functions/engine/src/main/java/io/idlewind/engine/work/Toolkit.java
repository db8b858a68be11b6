package io.idlewind.engine.work;

import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.dag.Assets;
import io.idlewind.engine.dag.Catalog;
import io.idlewind.engine.dag.Triggers;
import io.idlewind.engine.flow.Driver;
import io.idlewind.engine.flow.Starter;
import io.idlewind.engine.flow.Supervisor;
import io.idlewind.engine.graph.Graphs;
import io.idlewind.engine.notice.Notices;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.run.Runs;
import io.idlewind.engine.tries.Tries;

/** The parts of the engine that workers use. */
public record Toolkit(
        Ports ports,
        Graphs graphs,
        Runs runs,
        Tries tries,
        Notices notices,
        Driver driver,
        Supervisor supervisor,
        Starter starter,
        Catalog catalog,
        Triggers triggers,
        Assets assets,
        Bundles bundles,
        StandIns standIns) {}
