package io.idlewind.operators.sql;

import io.idlewind.api.Library;
import java.util.List;

/** The SQL hook, operator, sensor and checks. */
public final class SqlLibrary implements Library {
    @Override
    public List<Class<?>> types() {
        return List.of(
                SqlSession.class,
                SQLExecuteQueryOperator.class,
                SqlSensor.class,
                BranchSQLOperator.class,
                SQLCheckOperator.class,
                SQLValueCheckOperator.class,
                SQLThresholdCheckOperator.class,
                SQLIntervalCheckOperator.class,
                SQLColumnCheckOperator.class,
                SQLTableCheckOperator.class);
    }
}
