package dev.harrier.spring.internal.transaction;

import static org.springframework.transaction.TransactionDefinition.PROPAGATION_MANDATORY;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_SUPPORTS;

import dev.harrier.consumer.Inbox;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableBeanFactory;
import org.springframework.beans.factory.config.EmbeddedValueResolver;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadata;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadataProvider;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.interceptor.DefaultTransactionAttribute;
import org.springframework.transaction.interceptor.TransactionAttribute;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/** Gives each listener an inbox in Spring's transactions, and counts the connections needed. */
public final class JdbcInboxes {
  private static final Set<Integer> JOINING =
      Set.of(PROPAGATION_REQUIRED, PROPAGATION_SUPPORTS, PROPAGATION_MANDATORY);

  private final ConfigurableBeanFactory beans;
  private final @Nullable Duration timeout;
  private final IdentityHashMap<DataSource, Integer> handlers = new IdentityHashMap<>();

  public JdbcInboxes(ConfigurableBeanFactory beans, @Nullable Duration timeout) {
    this.beans = beans;
    this.timeout = timeout;
  }

  /** The method's own {@code @Transactional} chooses the manager, isolation and timeout. */
  public Inbox.Jdbc inboxFor(Method method, Class<?> type, int concurrency, boolean groupCommit) {
    var attributes = new AnnotationTransactionAttributeSource(false);
    attributes.setEmbeddedValueResolver(new EmbeddedValueResolver(beans));
    TransactionAttribute declared =
        Objects.requireNonNullElseGet(
            attributes.getTransactionAttribute(method, type), DefaultTransactionAttribute::new);
    Assert.state(
        JOINING.contains(declared.getPropagationBehavior()) && !declared.isReadOnly(),
        "its @Transactional must join the inbox's transaction: leave out propagation and readOnly");
    DefaultTransactionDefinition definition = new DefaultTransactionDefinition(declared);
    definition.setPropagationBehavior(PROPAGATION_REQUIRED);
    definition.setName(ClassUtils.getQualifiedMethodName(method, type));

    PlatformTransactionManager manager = Managers.find(beans, declared.getQualifier(), type);
    DataSource source = Managers.dataSourceOf(manager);
    handlers.merge(source, concurrency, Integer::sum);
    SpringTransactions alone = new SpringTransactions(manager, source, definition);
    Inbox.Jdbc inbox =
        groupCommit
            ? Inbox.jdbc(source).withTransactions(new JoiningTransactions(alone)).withGroupCommit()
            : Inbox.jdbc(source).withTransactions(alone);
    return timeout == null ? inbox : inbox.withTimeout(timeout);
  }

  /**
   * Each handler holds a connection. With none to spare, handlers that open a second transaction
   * would all wait for each other, and the outbox's relay for them.
   */
  public void requireLargeEnoughPools() {
    for (Map.Entry<DataSource, Integer> pool : handlers.entrySet()) {
      int needed = pool.getValue() + 1;
      beans.getBeanProvider(DataSourcePoolMetadataProvider.class).stream()
          .map(provider -> provider.getDataSourcePoolMetadata(pool.getKey()))
          .filter(Objects::nonNull)
          .map(DataSourcePoolMetadata::getMax)
          .filter(size -> size != null && size > 0 && size < needed)
          .findFirst()
          .ifPresent(
              size -> {
                throw new IllegalStateException(
                    "the pool has %s connections, and the listeners need %s: one for each handler and one to spare. Raise spring.datasource.hikari.maximum-pool-size, or lower their concurrency"
                        .formatted(size, needed));
              });
    }
  }
}
