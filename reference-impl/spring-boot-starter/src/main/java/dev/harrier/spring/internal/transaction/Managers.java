package dev.harrier.spring.internal.transaction;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.beans.factory.annotation.BeanFactoryAnnotationUtils;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.TransactionManagementConfigurer;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/** Finds a transaction manager, its data source, and the connection of its current transaction. */
final class Managers {
  private static final boolean HAS_JPA =
      ClassUtils.isPresent("jakarta.persistence.EntityManager", Managers.class.getClassLoader())
          && ClassUtils.isPresent(
              "org.springframework.orm.jpa.JpaTransactionManager", Managers.class.getClassLoader());

  private Managers() {}

  /**
   * The one that {@code @Transactional} with this qualifier uses in a bean of this type. With any
   * other, the method's work would commit apart from the inbox's record.
   */
  static PlatformTransactionManager find(
      BeanFactory beans, @Nullable String qualifier, Class<?> type) {
    if (StringUtils.hasText(qualifier)) {
      return qualified(beans, qualifier);
    }
    String ofType = BeanFactoryAnnotationUtils.getQualifierValue(type);
    try {
      return StringUtils.hasText(ofType) ? qualified(beans, ofType) : findDefault(beans);
    } catch (NoSuchBeanDefinitionException e) {
      return findDefault(beans); // As in Spring, a class's qualifier need not name a manager.
    }
  }

  private static PlatformTransactionManager qualified(BeanFactory beans, String qualifier) {
    return BeanFactoryAnnotationUtils.qualifiedBeanOfType(
        beans, PlatformTransactionManager.class, qualifier);
  }

  static PlatformTransactionManager findDefault(BeanFactory beans) {
    TransactionManagementConfigurer configurer =
        beans.getBeanProvider(TransactionManagementConfigurer.class).getIfAvailable();
    Object manager =
        configurer != null
            ? configurer.annotationDrivenTransactionManager()
            : beans.getBeanProvider(PlatformTransactionManager.class).getIfAvailable();
    if (manager instanceof PlatformTransactionManager found) {
      return found;
    }
    throw new IllegalStateException(
        "the JDBC inbox and the outbox need a transaction manager: set spring.datasource.url");
  }

  static DataSource dataSourceOf(PlatformTransactionManager manager) {
    DataSource source = null;
    if (manager instanceof DataSourceTransactionManager jdbc) {
      source = jdbc.getDataSource();
    } else if (HAS_JPA && manager instanceof JpaTransactionManager jpa) {
      source = jpa.getDataSource();
    }
    if (source == null) {
      throw new IllegalStateException(
          "the transaction manager must be JDBC's, or JPA's with a data source, and is "
              + manager.getClass().getName());
    }
    return source;
  }

  /**
   * Never opens another connection, on which a write would commit by itself. After a commit the
   * connection is still bound for a while, with no synchronization.
   */
  static Connection currentConnection(DataSource source) throws SQLException {
    if (TransactionSynchronizationManager.isActualTransactionActive()
        && TransactionSynchronizationManager.isSynchronizationActive()
        && TransactionSynchronizationManager.getResource(source) instanceof ConnectionHolder holder
        && !holder.getConnection().getAutoCommit()) {
      return holder.getConnection();
    }
    throw new IllegalTransactionStateException(
        "there is no transaction on the data source: call this from a listener or a @Transactional method");
  }
}
