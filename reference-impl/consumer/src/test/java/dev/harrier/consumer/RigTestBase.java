package dev.harrier.consumer;

import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;

/** Gives each test a rig, and a gate for handlers to wait at. */
@Tag("integration")
abstract class RigTestBase {
  @AutoClose final Rig rig = openRig();
  final CountDownLatch gate = new CountDownLatch(1);

  Rig openRig() {
    return new Rig();
  }

  /** Appends once the gate is open. */
  RedisHandler gated() {
    return message -> {
      gate.await();
      return Rig.APPEND.handle(message);
    };
  }

  @AfterEach
  void openGate() {
    gate.countDown();
  }
}
