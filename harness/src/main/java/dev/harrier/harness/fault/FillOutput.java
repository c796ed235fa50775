package dev.harrier.harness.fault;

import dev.harrier.harness.subject.EffectSpec;
import java.time.Duration;
import java.util.Optional;

/** Makes the output queue full, so that the broker nacks what is published to it. */
record FillOutput(Duration lasts) implements OutputFault {
  /** Given a limit and an overflow rule at once, a classic queue first drops what is over it. */
  @Override
  public void prepare(Stage stage, EffectSpec.Queue output) {
    stage.topology().refuseBeyond(output.queue(), Integer.MAX_VALUE);
  }

  @Override
  public Optional<Runnable> block(Stage stage, EffectSpec.Queue output) {
    String overflow =
        stage
            .stack()
            .management()
            .get("queues/{}/{}", stage.sandbox().vhost(), output.queue())
            .at("/arguments/x-overflow")
            .asText("reject-publish");
    if (overflow.equals("drop-head")) {
      return Optional.empty(); // An argument wins over a policy.
    }
    stage.topology().refuseBeyond(output.queue(), 1);
    // A quorum queue whose limit is only removed never tells its publishers to go on.
    return Optional.of(() -> prepare(stage, output));
  }
}
