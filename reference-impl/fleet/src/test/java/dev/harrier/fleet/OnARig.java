package dev.harrier.fleet;

import org.junit.jupiter.api.AfterEach;

/** Gives each test a rig of its own. */
abstract class OnARig {
  final Rig rig = new Rig();

  @AfterEach
  void closeTheRig() throws InterruptedException {
    rig.close();
  }
}
