package dev.harrier.harness.fault.broker;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.StackFault;
import dev.harrier.harness.subject.Subject;
import java.util.Optional;

/** Changes the subject's password at the broker, and then in its file. Open connections live on. */
record RotatePassword() implements StackFault {
  @Override
  public String target() {
    return "the broker's user";
  }

  @Override
  public Optional<String> missingFrom(Subject subject) {
    return subject.lacks(Subject.PASSWORD_FILE);
  }

  @Override
  public FaultResult inject(Injection injection) throws InterruptedException {
    if (!injection.awaitTraffic()) {
      return FaultResult.NOTHING_FLOWING;
    }
    injection.brokers().sandbox().rotatePassword();
    injection.tools().writePassword();
    return FaultResult.hit("password changed under load");
  }
}
