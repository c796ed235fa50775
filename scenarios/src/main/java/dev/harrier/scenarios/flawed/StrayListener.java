package dev.harrier.scenarios.flawed;

import dev.harrier.scenarios.reference.ReferenceSubject;

/** Was moved to the library, but still starts its old listener, which no order reaches. */
public final class StrayListener {
  private StrayListener() {}

  public static void main(String[] arguments) throws Exception {
    Plain.subscribe(Env.factory().newConnection(), new Work());
    ReferenceSubject.main(arguments);
  }
}
