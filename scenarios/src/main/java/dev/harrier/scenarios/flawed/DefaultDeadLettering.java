package dev.harrier.scenarios.flawed;

import java.util.Map;

/** Declares a classic queue with a dead-letter route, which the broker serves without confirms. */
public final class DefaultDeadLettering {

  private DefaultDeadLettering() {}

  public static void main(String[] arguments) throws Exception {
    String dead = Env.queue() + ".dead";
    Plain.declareAndRun(Map.of(dead, Map.of(), Env.queue(), Plain.deadLettersTo(dead)));
  }
}
