package dev.harrier.scenarios;

import static dev.harrier.harness.junit.RunAssert.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** A scenario that nothing fails proves nothing: each must catch its subject, for its reason. */
@Tag("flaws")
class FlawsIT extends Runs {
  /** A flawed subject, and exactly the expectations that it breaks in a scenario. */
  record Flaw(String scenario, String subject, String... broken) {}

  static final List<Flaw> FLAWS =
      List.of(
          new Flaw("baseline", "ack-in-finally", "lost"),
          new Flaw("silent-tcp-drop", "trusts-is-open", "resumes-within", "held-done-within"),
          new Flaw("mass-ttl-expiry", "no-dead-letter", "lost"),
          new Flaw("mass-presence-expiry", "presence-once", "listed-within"),
          new Flaw(
              "nack-requeue-loop",
              "requeue-forever",
              "max-deliveries",
              "remaining",
              "progress-within"),
          new Flaw("rolling-restart", "abrupt-exit", "duplicated"),
          new Flaw("crash-before-ack", "no-dedupe", "duplicated"),
          new Flaw("crash-after-ack", "ack-first", "lost"),
          new Flaw("canary-shift", "stray-listener", "share"),
          new Flaw("fleet-drill", "stray-listener", "subscriptions"),
          new Flaw(
              "auto-heal",
              "timer-heartbeat",
              "resumes-within",
              "held-done-within",
              "remaining",
              "progress-within"),
          new Flaw("crash-after-ack", "auto-ack", "lost"),
          new Flaw("leader-failover", "one-address", "resumes-within"),
          new Flaw(
              "broker-rolling-restart",
              "one-address",
              "resumes-within",
              "remaining",
              "progress-within"));

  FlawsIT() {
    super("harrier-flaws");
  }

  @TestFactory
  Stream<DynamicTest> catches() {
    List<String> chosen = List.of(System.getProperty("scenario", "all").split("\\s*,\\s*"));
    return FLAWS.stream()
        .filter(flaw -> chosen.contains("all") || chosen.contains(flaw.scenario()))
        .map(
            flaw ->
                DynamicTest.dynamicTest(
                    flaw.scenario() + " catches " + flaw.subject(),
                    () ->
                        assertThat(harrier.run(flaw.scenario(), flaw.subject()))
                            .brokeExactly(flaw.broken())));
  }
}
