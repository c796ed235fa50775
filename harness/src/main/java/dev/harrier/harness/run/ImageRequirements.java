package dev.harrier.harness.run;

import dev.harrier.harness.container.ContainerEngine;
import dev.harrier.harness.container.Image;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.subject.Service;
import dev.harrier.harness.subject.Subject;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Makes sure, once for a suite, that its subjects' images can be run. Not thread-safe. */
final class ImageRequirements {
  private static final Map<String, String> NUMBERS =
      Map.of("SIGHUP", "1", "SIGINT", "2", "SIGQUIT", "3", "SIGTERM", "15");

  private final Set<String> met = new HashSet<>();
  private final Progress progress;

  ImageRequirements(Progress progress) {
    this.progress = progress;
  }

  /** Throws {@link SetupException} if one cannot. Without an image, no engine is looked for. */
  void require(Subject subject) {
    for (Service service : subject.services()) {
      String name = service.image();
      if (name != null && !met.contains(name)) {
        Image image = ContainerEngine.require(name, progress::step);
        met.add(name);
        String sent = service.stop().signal().name();
        image
            .stopSignal()
            .filter(
                own ->
                    !sent.endsWith(own.toUpperCase(Locale.ROOT)) && !own.equals(NUMBERS.get(sent)))
            .map(
                own ->
                    "The image %s stops on %s, but stop.signal is %s.".formatted(name, own, sent))
            .ifPresent(progress::step);
      }
    }
  }
}
