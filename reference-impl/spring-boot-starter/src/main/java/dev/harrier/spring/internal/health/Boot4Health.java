package dev.harrier.spring.internal.health;

import dev.harrier.consumer.Broker;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The health indicator named harrier, on Boot 4. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
@ConditionalOnProperty(name = "management.health.harrier.enabled", matchIfMissing = true)
public class Boot4Health {
  @Bean
  HealthIndicator harrierHealthIndicator(Broker broker) {
    return () -> {
      ConsumerHealth health = ConsumerHealth.of(broker);
      return Health.status(health.status()).withDetails(health.details()).build();
    };
  }
}
