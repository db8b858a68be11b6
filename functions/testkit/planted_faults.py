#!/usr/bin/env python3
"""Plant faults in the engine, one at a time, and see that the simulator catches each. Needs Maven and a JDK."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
ENGINE = ROOT / "functions/engine/src/main/java/io/idlewind/engine"
SEEDS = 10_000


class Fault(NamedTuple):
    name: str
    file: str
    sound: str
    broken: str


FAULTS = [
    Fault(
        "a create overwrites what is there, so two workers can claim one try",
        "storage/Table.java",
        "return put(key, value, Store.ABSENT);",
        'return put(key, value, key.partition().startsWith("try/") ? get(key).map(Stored::version).orElse(0L) : 0);',
    ),
    Fault(
        "a worker that lost its lease still writes",
        "work/Tenure.java",
        "!lost && held.value().isHeldBy(owner)",
        "!lost",
    ),
    Fault(
        "the run accepts the result of an old try",
        "run/Board.java",
        "cell.current() && cell.tries() == key.number()",
        "cell.current()",
    ),
    Fault(
        "a clear does not close the running try",
        "flow/Supervisor.java",
        "if (closed.add(open)) {",
        "if (closed.add(open) && closed.isEmpty()) {",
    ),
    Fault(
        "a limit is not reserved before the write",
        "flow/Driver.java",
        "booking.reserve(limit, usage.getOrDefault(limit, 0))",
        "booking.reserve(limit, usage.getOrDefault(limit, 0)) || true",
    ),
    Fault(
        "a slot is given back on stale news",
        "limit/Limiter.java",
        "held.revision() < actual.revision() &&",
        "",
    ),
    Fault(
        "a run settles before its alerts are stored",
        "run/Draft.java",
        "life.state().isFinal() && owed.isEmpty()",
        "life.state().isFinal()",
    ),
    Fault(
        "the sweep never resends",
        "flow/Sweep.java",
        "driver.send(overdue);",
        "",
    ),
    Fault(
        "a lease is never found to have run out",
        "flow/Sweep.java",
        "lease.until().isBefore(now) ||",
        "",
    ),
    Fault(
        "a run is not created if its id was taken by a request that died",
        "flow/Starter.java",
        "driver.create(",
        "if (origin == proposed) driver.create(",
    ),
    Fault(
        "a task does not wait for the branch that could skip it",
        "run/Judge.java",
        "board.tally(node.gates(), node, mapIndex).unfinished() > 0",
        "false",
    ),
    Fault(
        "an asset update is counted again when it is delivered again",
        "dag/Assets.java",
        "|| markers.get(marker).isPresent()",
        "",
    ),
]


def class_path() -> str:
    maven = ["mvn", "-q", "-B", "-Dquick", "-pl", "functions/testkit", "-am", "test-compile"]
    maven += ["dependency:build-classpath", "-Dmdep.outputFile=target/classpath.txt"]
    subprocess.run(maven, cwd=ROOT, check=True)
    target = ROOT / "functions/testkit/target"
    return os.pathsep.join([str(target / "test-classes"), (target / "classpath.txt").read_text()])


def first_breach(fault: Fault, classes: str) -> str | None:
    source = (ENGINE / fault.file).read_text()
    pattern = r"\s*".join(re.escape(token) for token in re.findall(r"\w+|\S", fault.sound))
    planted, count = re.subn(pattern, lambda _: fault.broken, source)
    if count != 1:
        sys.exit(f"{fault.file} no longer holds exactly one `{fault.sound}`; update this list")
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, Path(fault.file).name)
        copy.write_text(planted)
        subprocess.run(["javac", "-parameters", "-cp", classes, "-d", scratch, str(copy)], check=True)
        java = ["java", "-cp", os.pathsep.join([scratch, classes]), "io.idlewind.testkit.simulation.Simulation"]
        played = subprocess.run([*java, "0", str(SEEDS)], capture_output=True, text=True, check=False)
    if played.returncode != 0 and not played.stdout.startswith("seed "):
        sys.exit(f"the simulator itself failed:\n{played.stderr}")
    return played.stdout.strip() if played.returncode else None


def main() -> int:
    classes = class_path()
    missed = 0
    for fault in FAULTS:
        breach = first_breach(fault, classes)
        missed += breach is None
        print(f"{fault.name}: {'MISSED' if breach is None else breach[:120]}", flush=True)
    print(f"{len(FAULTS) - missed} caught, {missed} missed")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
