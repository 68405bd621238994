package io.hermes.spring;

import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.Ordered;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Spring calls a transaction active until its last callback has run, though nothing commits what those write. */
final class Commits {
    /** Hears of the commit before any callback of the application does. */
    private static final class Witness implements TransactionSynchronization {
        private boolean committed;

        @Override
        public int getOrder() {
            return Ordered.HIGHEST_PRECEDENCE;
        }

        @Override
        public void afterCommit() {
            committed = true;
        }
    }

    private static final class Watcher implements BeanPostProcessor, TransactionExecutionListener {
        @Override
        public Object postProcessBeforeInitialization(Object bean, String name) {
            if (bean instanceof ConfigurableTransactionManager manager) {
                manager.addListener(this);
            }
            return bean;
        }

        @Override
        public void beforeCommit(TransactionExecution transaction) {
            if (transaction.isNewTransaction() && TransactionSynchronizationManager.isSynchronizationActive()) {
                TransactionSynchronizationManager.registerSynchronization(new Witness());
            }
        }
    }

    private Commits() {}

    static BeanPostProcessor watchingEveryManager() {
        return new Watcher();
    }

    /** Whether this thread's transaction, which Spring still calls active, has committed or rolled back. */
    static boolean hasEnded() {
        return !TransactionSynchronizationManager.isSynchronizationActive()
                || TransactionSynchronizationManager.getSynchronizations().stream()
                        .anyMatch(each -> each instanceof Witness witness && witness.committed);
    }
}
