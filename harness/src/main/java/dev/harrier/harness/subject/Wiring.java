package dev.harrier.harness.subject;

import dev.harrier.harness.stack.Sandbox;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one instance of a subject is connected to, and told.
 *
 * @param amqp its address for each broker node; the first is its {@code ${amqp.url}}
 * @param redis its address for Redis, or null for the server's own
 * @param postgres its address for PostgreSQL, or null for the server's own
 * @param port a free port that is kept for this instance
 * @param retryDelay null where the scenario leaves the subject's own delay alone
 * @param effects the placeholder values of the effect source and of the run
 */
public record Wiring(
    Sandbox sandbox,
    List<InetSocketAddress> amqp,
    @Nullable InetSocketAddress redis,
    @Nullable InetSocketAddress postgres,
    String instance,
    int port,
    Duration work,
    @Nullable Duration retryDelay,
    Map<String, String> effects) {}
