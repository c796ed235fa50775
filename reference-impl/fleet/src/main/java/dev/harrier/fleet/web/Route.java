package dev.harrier.fleet.web;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * One path of a server.
 *
 * @param open whether it needs no token, which suits only what is the same for every fleet
 */
record Route(String method, String path, boolean open, Endpoint endpoint) {
  /** Answers a request. A GET has an empty body. */
  interface Endpoint {
    Reply answer(JsonNode body) throws InterruptedException;
  }
}
