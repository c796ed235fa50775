package dev.harrier.spring.internal.health;

import dev.harrier.consumer.Broker;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The health indicator named harrier, on Boot 3. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
@ConditionalOnProperty(name = "management.health.harrier.enabled", matchIfMissing = true)
public class Boot3Health {
  @Bean
  HealthIndicator harrierHealthIndicator(Broker broker) {
    return () -> {
      ConsumerHealth health = ConsumerHealth.of(broker);
      return Health.status(health.status()).withDetails(health.details()).build();
    };
  }
}
