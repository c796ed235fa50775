package dev.harrier.harness.fault;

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
  public Mark strike(Stage stage, Attempt attempt) throws InterruptedException {
    if (!stage.awaitTraffic(attempt.aimWithin())) {
      return Mark.NOTHING_FLOWING;
    }
    stage.sandbox().rotatePassword();
    stage.tools().writePassword();
    return Mark.hit("password changed under load");
  }
}
