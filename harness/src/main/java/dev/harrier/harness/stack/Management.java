package dev.harrier.harness.stack;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * RabbitMQ's management API. Paths start below {@code /api/}; each {@code {}} in one is replaced by
 * the next name, escaped: {@code get("queues/{}/{}", vhost, queue)}. Bodies are written as JSON.
 * Its counts lag by seconds.
 */
public interface Management {
  JsonNode get(String path, String... names);

  void put(Object body, String path, String... names);

  void post(Object body, String path, String... names);

  /** Deletes an object. One that is already gone is ignored. */
  void delete(String path, String... names);
}
