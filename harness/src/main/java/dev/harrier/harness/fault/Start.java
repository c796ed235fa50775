package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;

/** Starts a target that was stopped. */
record Start() implements InstanceFault {
  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    attempt.replace(target, attempt.now());
    return Mark.hit("started");
  }

  @Override
  public boolean aimsAtWork() {
    return false;
  }
}
