package io.hermes.spring;

import io.hermes.client.HermesException;
import io.hermes.client.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Spring's transactions on one database. Those of JDBC and of JPA both bind its connection to the thread. */
record SpringTransactions(DataSource database, Supplier<PlatformTransactionManager> manager) implements Transactions {
    @Override
    public void inCurrent(Work work) throws SQLException {
        if (!TransactionSynchronizationManager.isActualTransactionActive()) {
            throw new IllegalStateException("sendTransactional was called outside a transaction. Call it from a"
                    + " @Transactional method of another bean, or use send.");
        }
        Connection connection = DataSourceUtils.getConnection(database);
        try {
            work.run(connection);
        } finally {
            DataSourceUtils.releaseConnection(connection, database);
        }
    }

    @Override
    public void inNew(Work work) {
        new TransactionTemplate(manager.get()).executeWithoutResult(status -> {
            try {
                inCurrent(work);
            } catch (SQLException e) {
                throw new HermesException(String.valueOf(e.getMessage()), e);
            }
        });
    }

    @Override
    public void onRollback(Runnable action) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCompletion(int status) {
                if (status != STATUS_COMMITTED) {
                    action.run();
                }
            }
        });
    }
}
