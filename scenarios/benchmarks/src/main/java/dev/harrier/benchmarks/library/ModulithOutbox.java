package dev.harrier.benchmarks.library;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import javax.sql.DataSource;
import org.springframework.amqp.support.converter.JacksonJsonMessageConverter;
import org.springframework.amqp.support.converter.MessageConverter;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.modulith.events.EventExternalizationConfiguration;
import org.springframework.modulith.events.IncompleteEventPublications;
import org.springframework.modulith.events.RoutingTarget;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.transaction.support.TransactionTemplate;

/** Spring Modulith's event publications, as they are found and sent again after a restart. */
record ModulithOutbox(ConfigurableApplicationContext application) implements OutboxDrain.Filled {
  static final int THREADS = 16;
  static final String SETTINGS =
      "JDBC publications externalized to AMQP, completion-mode delete, %d threads, resubmitIncompletePublications; it waits for no confirm"
          .formatted(THREADS);

  record Sale(int id, String note) {}

  static ModulithOutbox fill(Site site, DataSource pool, int rows) throws IOException {
    // Modulith cannot name the default exchange.
    site.channel.queueBind(site.queue, "amq.direct", site.queue);
    try (ConfigurableApplicationContext writer = start(site, pool, NeverSends.class)) {
      writer
          .getBean(TransactionTemplate.class)
          .executeWithoutResult(
              status -> {
                for (int id = 0; id < rows; id++) {
                  writer.publishEvent(new Sale(id, OutboxDrain.NOTE));
                }
              });
    }
    return new ModulithOutbox(start(site, pool, Sends.class));
  }

  private static ConfigurableApplicationContext start(Site site, DataSource pool, Class<?> mode) {
    return BootApplication.start(
        BootApplication.Stack.MODULITH,
        site,
        pool,
        Map.of(
            "spring.modulith.events.jdbc.schema-initialization.enabled",
            true,
            "spring.modulith.events.completion-mode",
            "delete"),
        Routing.class,
        mode);
  }

  @Override
  public void startRelay() {
    application
        .getBean(IncompleteEventPublications.class)
        .resubmitIncompletePublications(publication -> true);
  }

  @Override
  public void close() {
    application.close();
  }

  static class Routing {
    @Bean
    MessageConverter json() {
      return new JacksonJsonMessageConverter();
    }

    @Bean
    EventExternalizationConfiguration routing(Site site) {
      return EventExternalizationConfiguration.externalizing()
          .selectByType(Sale.class)
          .routeAll(sale -> RoutingTarget.forTarget("amq.direct").andKey(site.queue))
          .build();
    }
  }

  /** Drops each listener's call, so that its publication stays in the table. */
  static class NeverSends {
    @Bean
    Executor taskExecutor() {
      return task -> {};
    }
  }

  static class Sends {
    @Bean
    ThreadPoolTaskExecutor taskExecutor() {
      ThreadPoolTaskExecutor threads = new ThreadPoolTaskExecutor();
      threads.setCorePoolSize(THREADS);
      threads.setMaxPoolSize(THREADS);
      threads.setQueueCapacity(4 * THREADS);
      threads.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
      return threads;
    }
  }
}
