package io.idlewind.api.dag;

import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;

/** Runs one of a DAG's callback lambdas, which are numbered in the order of its document. */
record LambdaCallback(int number) implements Operator<Void> {
    @Override
    public Outcome<Void> run(TaskContext task) throws Exception {
        ((Workbench) task).source().callback(number).accept(task);
        return Outcome.done();
    }
}
