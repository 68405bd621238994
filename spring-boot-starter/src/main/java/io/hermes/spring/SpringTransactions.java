package io.hermes.spring;

import io.hermes.client.HermesException;
import io.hermes.client.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Spring's transactions on one database. Those of JDBC and of JPA both bind its connection to the thread. */
record SpringTransactions(DataSource database, Supplier<List<PlatformTransactionManager>> managers)
        implements Transactions {
    private static final TransactionDefinition MANDATORY =
            new DefaultTransactionDefinition(TransactionDefinition.PROPAGATION_MANDATORY);

    @Override
    public void inCurrent(Work work) throws SQLException {
        require(
                TransactionSynchronizationManager.isActualTransactionActive(),
                "outside a transaction. Call it from a @Transactional method of another bean, or use send.");
        require(
                !Commits.hasEnded(),
                "after its transaction had ended. Call it inside the transaction, since the event waits for the commit"
                        + " anyway, or in a new one with REQUIRES_NEW.");
        require(
                !TransactionSynchronizationManager.isCurrentTransactionReadOnly(),
                "in a read-only transaction, but it writes a row. Leave readOnly out, or use send.");
        require(
                managers.get().stream().anyMatch(SpringTransactions::hasTransaction),
                "in a transaction that is not on the outbox's DataSource. Use that one's transaction manager, or move"
                        + " the outbox with a HermesAgentCustomizer.");
        onConnection(work);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException("sendTransactional was called " + otherwise);
        }
    }

    /** Joining is the only way to ask a manager, and leaves the transaction as it is. */
    private static boolean hasTransaction(PlatformTransactionManager manager) {
        try {
            manager.commit(manager.getTransaction(MANDATORY));
            return true;
        } catch (IllegalTransactionStateException none) {
            return false;
        }
    }

    private void onConnection(Work work) throws SQLException {
        Connection connection = DataSourceUtils.getConnection(database);
        try {
            work.run(connection);
        } finally {
            DataSourceUtils.releaseConnection(connection, database);
        }
    }

    @Override
    public void inNew(Work work) {
        new TransactionTemplate(managers.get().get(0)).executeWithoutResult(status -> {
            try {
                onConnection(work);
            } catch (SQLException e) {
                throw new HermesException(String.valueOf(e.getMessage()), e);
            }
        });
    }

    @Override
    public void onRollback(Runnable action) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            private final List<Object> laterSavepoints = new ArrayList<>();

            @Override
            public void savepoint(Object savepoint) {
                laterSavepoints.add(savepoint);
            }

            @Override
            public void savepointRollback(Object savepoint) {
                if (!laterSavepoints.contains(savepoint)) {
                    action.run();
                }
            }

            @Override
            public void afterCompletion(int status) {
                if (status != STATUS_COMMITTED) {
                    action.run();
                }
            }
        });
    }
}
