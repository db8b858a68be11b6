package io.idlewind.engine;

import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.dag.Assets;
import io.idlewind.engine.dag.Backfills;
import io.idlewind.engine.dag.Catalog;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Scheduler;
import io.idlewind.engine.dag.Triggers;
import io.idlewind.engine.flow.Driver;
import io.idlewind.engine.flow.Starter;
import io.idlewind.engine.flow.Supervisor;
import io.idlewind.engine.graph.Graphs;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.inspect.Why;
import io.idlewind.engine.limit.Limiter;
import io.idlewind.engine.notice.Notices;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.retention.Retention;
import io.idlewind.engine.run.Runs;
import io.idlewind.engine.tries.Tries;
import io.idlewind.engine.work.StandIns;
import io.idlewind.engine.work.Toolkit;
import io.idlewind.engine.work.Worker;

/** The engine, put together on a set of ports. It holds only caches, so any number may share one store. */
public final class Engine {
    private final Toolkit kit;
    private final Limiter limiter;
    private final Deployer deployer;
    private final Scheduler scheduler;
    private final Backfills backfills;
    private final Inspector inspector;
    private final Worker worker;

    public Engine(Ports ports) {
        this(ports, StandIns.NONE);
    }

    public Engine(Ports ports, StandIns standIns) {
        Graphs graphs = new Graphs(ports.blobs());
        Runs runs = new Runs(ports, graphs);
        Tries tries = new Tries(ports);
        Notices notices = new Notices(ports);
        limiter = new Limiter(ports);
        Driver driver = new Driver(ports, runs, limiter, notices);
        Catalog catalog = new Catalog(ports, graphs, runs, driver);
        Supervisor supervisor = new Supervisor(ports, runs, tries, driver, notices, catalog::isPaused);
        Starter starter = new Starter(ports, graphs, driver, catalog::isPaused);
        Triggers triggers = new Triggers(ports, catalog, starter);
        Assets assets = new Assets(ports, catalog, graphs, runs, starter);
        kit = new Toolkit(
                ports,
                graphs,
                runs,
                tries,
                notices,
                driver,
                supervisor,
                starter,
                catalog,
                triggers,
                assets,
                new Bundles(ports),
                standIns);
        deployer = new Deployer(ports, catalog, graphs, limiter, assets);
        scheduler = new Scheduler(ports, catalog, graphs, runs, starter, notices);
        backfills = new Backfills(ports, catalog, graphs, runs, starter, supervisor);
        inspector = new Inspector(ports, catalog, runs, tries, starter, notices);
        worker = new Worker(kit);
    }

    public Ports ports() {
        return kit.ports();
    }

    public Coordinator coordinator() {
        return new Coordinator(this, kit.driver());
    }

    public Worker worker() {
        return worker;
    }

    public Deployer deployer() {
        return deployer;
    }

    public Catalog catalog() {
        return kit.catalog();
    }

    public Graphs graphs() {
        return kit.graphs();
    }

    public Bundles bundles() {
        return kit.bundles();
    }

    public Triggers triggers() {
        return kit.triggers();
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    public Backfills backfills() {
        return backfills;
    }

    public Assets assets() {
        return kit.assets();
    }

    public Limiter limiter() {
        return limiter;
    }

    public Supervisor supervisor() {
        return kit.supervisor();
    }

    public Runs runs() {
        return kit.runs();
    }

    public Retention retention() {
        return new Retention(ports(), catalog(), runs(), kit.tries(), kit.notices(), kit.starter());
    }

    public Why why() {
        return new Why(ports(), catalog(), assets(), runs(), limiter, inspector);
    }

    public Inspector inspector() {
        return inspector;
    }
}
