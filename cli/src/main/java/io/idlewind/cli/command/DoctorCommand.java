package io.idlewind.cli.command;

import io.idlewind.aws.Stack;
import io.idlewind.aws.doctor.Canary;
import io.idlewind.aws.doctor.Doctor;
import io.idlewind.aws.doctor.Finding;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.terminal.Columns;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Check a stack's version, tick, queues, dead letters and Lambda quota, and run a small DAG on it.",
        footer = {"%nThe exit status is 1 if anything is wrong.", "%nExample:", "  idlewind doctor --stack idlewind"})
final class DoctorCommand extends Action {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @Option(names = "--stack", required = true, paramLabel = "NAME", description = "The deployed stack.")
    String stack = "";

    @Override
    protected int run(Session session) {
        List<Finding> findings = new ArrayList<>();
        try (Installation installation = session.open(stack)) {
            session.terminal().status("Checking ", stack);
            findings.addAll(new Doctor(Stack.named(stack), installation.engine())
                    .examine(Commands.class.getPackage().getImplementationVersion()));
            session.terminal().status("Running a small DAG on ", stack);
            findings.add(Doctor.attempt("canary", new Canary(installation.engine(), PATIENCE)::fly));
        }
        Columns table = new Columns("CHECK", "RESULT", "DETAIL");
        List<Fields> asJson = new ArrayList<>();
        for (Finding finding : findings) {
            table.add(
                    finding.check(),
                    finding.isHealthy() ? "ok" : "wrong",
                    finding.detail() + (finding.isHealthy() ? "" : "; " + finding.remedy()));
            asJson.add(new Fields()
                    .with("check", finding.check())
                    .with("ok", finding.isHealthy())
                    .with("detail", finding.detail())
                    .with("remedy", finding.remedy()));
        }
        list(session.terminal(), asJson, table);
        return findings.stream().allMatch(Finding::isHealthy) ? OK : FAILED;
    }
}
