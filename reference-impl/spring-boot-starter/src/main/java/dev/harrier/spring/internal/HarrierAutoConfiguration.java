package dev.harrier.spring.internal;

import dev.harrier.consumer.Broker;
import dev.harrier.spring.internal.health.Boot3Health;
import dev.harrier.spring.internal.health.Boot4Health;
import dev.harrier.spring.internal.health.ConsumerAvailability;
import dev.harrier.spring.internal.listener.Listeners;
import dev.harrier.spring.internal.settings.BrokerSettings;
import dev.harrier.spring.internal.settings.ListenerSettings;
import dev.harrier.spring.internal.settings.StoreFiles;
import dev.harrier.spring.internal.transaction.TransactionalOutbox;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.availability.ApplicationAvailabilityAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/** The starter's beans. */
@AutoConfiguration(before = ApplicationAvailabilityAutoConfiguration.class)
@Import({Boot3Health.class, Boot4Health.class})
public class HarrierAutoConfiguration {
  @Bean
  StoreFiles harrierStoreFiles(ApplicationContext context) {
    return new StoreFiles(context);
  }

  @Bean
  @ConditionalOnMissingBean
  Broker harrierBroker(ApplicationContext context, StoreFiles files) {
    return BrokerSettings.builder(Binder.get(context.getEnvironment()), context, files).build();
  }

  @Bean
  Listeners harrierListeners(
      ConfigurableListableBeanFactory beans, Broker broker, Environment environment) {
    return new Listeners(beans, broker, new ListenerSettings(Binder.get(environment)));
  }

  @Bean
  @ConditionalOnMissingBean(ApplicationAvailability.class)
  @ConditionalOnProperty(name = "harrier.probes.enabled", matchIfMissing = true)
  ConsumerAvailability harrierAvailability(ObjectProvider<Broker> broker) {
    return new ConsumerAvailability(broker::getObject);
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.jdbc.datasource.ConnectionHolder")
  static class OutboxConfiguration {
    private static final String NAME = "harrierOutbox";

    /**
     * Lazy, so that only a service that injects it gets its tables and its relay. It comes after
     * the migrations, which may make those tables, or refuse a schema that is not empty.
     */
    @Bean(NAME)
    @Lazy
    @DependsOnDatabaseInitialization
    TransactionalOutbox harrierOutbox(
        ConfigurableListableBeanFactory beans, Broker broker, ObjectProvider<Meters> meters) {
      TransactionalOutbox outbox = new TransactionalOutbox(beans, broker);
      // The relay publishes what is left when the outbox closes, so the pools must close later.
      for (String pool : beans.getBeanNamesForType(DataSource.class)) {
        beans.registerDependentBean(pool, NAME);
      }
      meters.ifAvailable(available -> available.bind(outbox.outbox()));
      return outbox;
    }
  }

  @Bean
  @ConditionalOnClass(name = "io.micrometer.core.instrument.MeterRegistry")
  Meters harrierMeters(ApplicationContext context) {
    return new Meters(context);
  }
}
