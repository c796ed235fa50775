package dev.harrier.consumer.internal.broker;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.SettingsSource;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.settings.SettingsChain;
import dev.harrier.consumer.internal.support.Require;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects a broker's description. */
final class DefaultBrokerBuilder implements Broker.Builder {
  private final String name;
  private final Map<String, String> fixed = new HashMap<>();
  private final List<SettingsSource> sources = new ArrayList<>();
  private Duration reloadEvery = Duration.ofSeconds(2);
  private @Nullable String redisUrl;
  private String version = "unknown";

  DefaultBrokerBuilder(String name) {
    Require.that(
        name.matches("[\\w.-]{1,40}"), "a broker's name is 1 to 40 letters, digits or . _ -");
    this.name = name;
  }

  @Override
  public Broker.Builder set(String key, String value) {
    fixed.put(name + "." + key, Require.text(key, value));
    return this;
  }

  @Override
  public Broker.Builder settings(SettingsSource... more) {
    sources.addAll(List.of(more));
    return this;
  }

  @Override
  public Broker.Builder reloadEvery(Duration interval) {
    reloadEvery = Require.positive("the reload interval", interval);
    return this;
  }

  @Override
  public Broker.Builder redis(String url) {
    redisUrl = Require.text("the Redis URL", url);
    return this;
  }

  @Override
  public Broker.Builder version(String applicationVersion) {
    version = Require.text("the version", applicationVersion);
    return this;
  }

  @Override
  public Broker build() {
    Map<String, String> values = Map.copyOf(fixed);
    List<SettingsSource> chain = new ArrayList<>(sources);
    chain.add(() -> values);
    SettingsChain settings = new SettingsChain(name, chain);
    return new RunningBroker(
        name, version, settings, reloadEvery, redisUrl == null ? null : new Redis(redisUrl));
  }
}
