package io.idlewind.operators.core;

import io.idlewind.api.Aliases;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;

@Doc("Does nothing. It joins or separates other tasks.")
@Aliases("DummyOperator")
public record EmptyOperator() implements Operator<Void> {
    @Override
    public Outcome<Void> run(TaskContext task) {
        return Outcome.done();
    }
}
