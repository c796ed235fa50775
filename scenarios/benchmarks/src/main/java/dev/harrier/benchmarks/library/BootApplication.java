package dev.harrier.benchmarks.library;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.context.ConfigurableApplicationContext;

/** A Spring Boot application on a round's broker and pool. */
@EnableAutoConfiguration
class BootApplication {
  /** The contenders share a class path, so each application leaves out the others' packages. */
  enum Stack {
    HARRIER("org\\.springframework\\.(modulith|boot\\.(amqp|rabbitmq))\\..*"),
    SPRING_AMQP("(dev\\.harrier|org\\.springframework\\.modulith)\\..*"),
    /** Modulith's JSON converters need a class that Boot has moved, so the benchmark sets one. */
    MODULITH("dev\\.harrier\\..*|.*\\.amqp\\.RabbitJackson2?Configuration");

    private final String leftOut;

    Stack(String leftOut) {
      this.leftOut = leftOut;
    }
  }

  /** The site and the pool are beans of it, and outlive it. */
  static ConfigurableApplicationContext start(
      Stack stack, Site site, DataSource pool, Map<String, ?> settings, Class<?>... beans) {
    System.setProperty(LoggingSystem.SYSTEM_PROPERTY, LoggingSystem.NONE);
    List<String> leftOut =
        ImportCandidates.load(AutoConfiguration.class, null).getCandidates().stream()
            .filter(name -> name.matches(stack.leftOut))
            .toList();
    Map<String, Object> properties = new HashMap<>(settings);
    properties.put("spring.autoconfigure.exclude", String.join(",", leftOut));
    properties.put("spring.rabbitmq.addresses", site.amqpUrl());
    properties.put("queue", site.queue);
    return new SpringApplicationBuilder(BootApplication.class)
        .sources(beans)
        .bannerMode(Banner.Mode.OFF)
        .registerShutdownHook(false)
        .properties(properties)
        .initializers(
            context -> {
              context.getBeanFactory().registerSingleton("site", site);
              context.getBeanFactory().registerSingleton("dataSource", pool);
            })
        .run();
  }
}
