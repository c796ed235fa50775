package dev.harrier.scenarios.flawed;

import java.util.Map;

/**
 * Sends dead letters through a waiting queue and back. For a message that expired, and that nobody
 * rejected, the broker sees a cycle and drops it.
 */
public final class DeadLetterCycle {

  private DeadLetterCycle() {}

  public static void main(String[] arguments) throws Exception {
    String waiting = Env.queue() + ".wait";
    Map<String, Object> comeBack = Plain.deadLettersTo(Env.queue());
    comeBack.put("x-message-ttl", 300);
    Plain.declareAndRun(Map.of(waiting, comeBack, Env.queue(), Plain.deadLettersTo(waiting)));
  }
}
