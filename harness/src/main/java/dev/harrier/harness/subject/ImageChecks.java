package dev.harrier.harness.subject;

import dev.harrier.harness.container.Image;
import dev.harrier.harness.input.Document;
import dev.harrier.harness.input.Names;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Finds the mistakes of a service that runs as an image. It asks no engine. */
record ImageChecks(Subject subject, Document<SubjectFile> document) {
  void run() {
    for (Service service : subject.services()) {
      String image = service.image();
      if (image != null) {
        check(service, image);
      } else if (!service.container().equals(ContainerSettings.NONE)) {
        document.reject(service.path() + "container", "container needs an image beside it.");
      }
    }
  }

  private void check(Service service, String image) {
    String path = service.path();
    if (!Image.isName(image)) {
      document.reject(
          path + "image", Names.quote(image) + " is not an image's name, such as orders:2.4.");
    }
    for (int i = 0; i < service.command().size(); i++) {
      Template word = service.command().get(i);
      if (word.uses("java") || word.uses("harrier.classpath")) {
        document.reject(
            path + "command." + i, "Harrier's own Java is on this machine, and not in the image.");
      }
    }
    List<Template> entrypoint =
        Objects.requireNonNullElse(service.container().entrypoint(), List.of());
    for (int i = 0; i < entrypoint.size(); i++) {
      if (!entrypoint.get(i).slots().isEmpty()) {
        document.reject(
            path + "container.entrypoint." + i,
            "an entry point takes no placeholder. Pass it in command or env. For a literal ${,"
                + " write $${.");
      }
    }
    List<ContainerSettings.Volume> volumes = service.container().volumes();
    for (int i = 0; i < volumes.size(); i++) {
      Path source = volumes.get(i).sourceFrom(service.folder());
      if (!Files.exists(source)) {
        document.reject(path + "container.volumes." + i, source + ": no such file or folder.");
      }
    }
  }
}
