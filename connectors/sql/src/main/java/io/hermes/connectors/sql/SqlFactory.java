package io.hermes.connectors.sql;

import io.hermes.crds.executor.SqlExecutor;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.ExecutorFactory;

public final class SqlFactory implements ExecutorFactory<SqlExecutor> {
    @Override
    public ExecutorKind<SqlExecutor> kind() {
        return new SqlKind();
    }

    @Override
    public Executor create(SqlExecutor settings, ExecutorContext context) {
        return new SqlTarget(settings, context);
    }
}
