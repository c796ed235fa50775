package dev.harrier.harness.stack;

/** A running Toxiproxy server. */
public interface Toxiproxy {
  /** Opens a new proxy to the endpoint. At least 64 can be open at once. */
  ToxicProxy open(Endpoint target);
}
