package io.hermes.spring;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.PropertyAccessorFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.jta.JtaTransactionManager;

/** Finds the managers whose transactions commit on a database. Another's would leave a row there to chance. */
final class TransactionManagers {
    private TransactionManagers() {}

    /** The primary one comes first. The last stands for those of JDBC that are no beans. */
    static List<PlatformTransactionManager> of(DataSource database, ObjectProvider<PlatformTransactionManager> beans) {
        return Stream.concat(
                        Stream.concat(Stream.ofNullable(beans.getIfUnique()), beans.orderedStream())
                                .distinct()
                                .filter(manager -> manages(manager, database)),
                        Stream.of(new JdbcTransactionManager(database)))
                .toList();
    }

    private static boolean manages(PlatformTransactionManager manager, DataSource database) {
        // The managers of JDBC, JPA and Hibernate all have this property, but share no type that says so.
        BeanWrapper properties = PropertyAccessorFactory.forBeanPropertyAccess(manager);
        return properties.isReadableProperty("dataSource")
                ? Objects.equals(
                        properties.getPropertyValue("dataSource"),
                        database instanceof TransactionAwareDataSourceProxy proxy
                                ? proxy.getTargetDataSource()
                                : database)
                : manager instanceof JtaTransactionManager;
    }
}
