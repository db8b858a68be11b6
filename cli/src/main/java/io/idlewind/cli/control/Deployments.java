package io.idlewind.cli.control;

import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.DagRecord;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Plan;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.load.Loaded;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Publishes loaded DAGs to an installation. */
public final class Deployments {
    private final Installation installation;
    private final Deployer deployer;

    public Deployments(Installation installation) {
        this.installation = installation;
        deployer = installation.engine().deployer();
    }

    /** What deploying would do. Throws {@link BadInput} with every fault, if there is any. */
    public List<Plan> plan(Loaded loaded) {
        List<String> faults = new ArrayList<>(installation.refusals(loaded.deployment()));
        List<Plan> plans = List.of();
        try {
            plans = deployer.plan(loaded.deployment());
        } catch (BadInput e) {
            faults.add(e.getMessage());
        }
        if (loaded.hasErrors() || !faults.isEmpty()) {
            faults.addAll(0, loaded.report());
            throw new BadInput(String.join("\n", faults));
        }
        return plans;
    }

    /** The deployed DAGs that are not among these. */
    public List<String> absentFrom(Deployment deployment) {
        Map<String, DagRecord> others =
                new LinkedHashMap<>(installation.engine().catalog().all());
        deployment.dags().forEach(dag -> others.remove(dag.id()));
        others.values().removeIf(dag -> !dag.deployed());
        return List.copyOf(others.keySet());
    }

    /** Deploys all of the DAGs or none. */
    public void deploy(Deployment deployment, Deployer.Mode mode) {
        deployer.deploy(deployment, mode);
        installation.deployed(deployment.dags());
    }

    /** Stores every DAG that the engine accepts, and tells {@code refused} of each of the others. */
    public Map<String, Graph> storeEach(
            Deployment deployment, Deployer.Mode mode, BiConsumer<DagDefinition, BadInput> refused) {
        try {
            return deployer.deploy(deployment, mode);
        } catch (BadInput _) {
            Map<String, Graph> stored = new LinkedHashMap<>();
            for (DagDefinition dag : deployment.dags()) {
                try {
                    stored.putAll(deployer.deploy(new Deployment(List.of(dag), deployment.bundle()), mode));
                } catch (BadInput own) {
                    refused.accept(dag, own);
                }
            }
            return stored;
        }
    }

    /** Throws {@link BadInput} for a DAG that cannot be paused or unpaused. */
    public void requireDeployed(String dagId) {
        if (!installation.engine().catalog().get(dagId).deployed()) {
            throw new BadInput("DAG '" + dagId
                    + "' is not deployed, so it has no schedule to stop or start; publish it with `idlewind deploy`");
        }
    }

    public void retire(String dagId) {
        deployer.retire(dagId);
        installation.retired(dagId);
    }

    public static Fields asJson(Plan plan) {
        return new Fields()
                .with("dag_id", plan.dagId())
                .with("change", plan.change())
                .with("added_tasks", plan.addedTasks())
                .with("removed_tasks", plan.removedTasks())
                .with("schedule_changes", plan.scheduleChanges())
                .with("next_firing_was", plan.firingWas())
                .with("next_firing", plan.firingNext())
                .with("past_slot_count", plan.overdueCount())
                .with(
                        "past_slots",
                        plan.overdue().stream()
                                .map(slot -> new Fields().with(slot))
                                .toList());
    }
}
