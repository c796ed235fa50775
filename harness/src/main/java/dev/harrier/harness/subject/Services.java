package dev.harrier.harness.subject;

import static java.util.Objects.requireNonNullElse;

import dev.harrier.harness.input.Document;
import dev.harrier.harness.input.Names;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Works out the programs of a subject file. Mistakes go to the document. */
record Services(Document<SubjectFile> document, Path home, List<Input> inputs) {
  List<Service> resolve() {
    SubjectFile file = document.value();
    List<Service> services = new ArrayList<>();
    if (file.services().isEmpty()) {
      services.add(only(file));
    } else if (!file.command().isEmpty() || file.image() != null) {
      document.reject(
          file.image() == null ? "command" : "image",
          "each item of services has its own command or image.");
    }
    if (!file.services().isEmpty() && !file.container().equals(ContainerSettings.NONE)) {
      document.reject("container", "container goes beside its image, in an item of services.");
    }
    for (int i = 0; i < file.services().size(); i++) {
      services.add(listed(file, i));
    }
    for (Service service : services) {
      if (service.command().isEmpty() && service.image() == null) {
        document.reject(
            service.path() + "command",
            "command is missing. Give a program, as in [python3, consumer.py], or an image.");
      }
    }
    return services;
  }

  private Service only(SubjectFile file) {
    Service consumer =
        new Service(
            Service.ONLY,
            file.command(),
            file.image(),
            file.container(),
            file.env(),
            folder("folder", file.folder()),
            file.startsWithin(),
            file.stop(),
            null,
            inputs.stream().map(Input::queue).toList(),
            file.ingress() != null,
            builtInSecrets(file),
            "");
    boolean namesQueue =
        inputs.get(0).states("queue")
            || consumer.slots().anyMatch(slot -> slot.name().equals("queue"));
    return file.ingress() == null || namesQueue ? consumer : consumer.consuming(List.of());
  }

  private Service listed(SubjectFile file, int index) {
    ServiceSpec spec = file.services().get(index);
    String path = "services." + index + ".";
    Map<String, Template> env = new LinkedHashMap<>(file.env());
    env.putAll(spec.env());
    IngressSpec ingress = file.ingress();
    boolean servesHttp =
        ingress != null
            && Names.same(
                spec.name(),
                requireNonNullElse(ingress.http().service(), file.services().get(0).name()));
    return new Service(
        spec.name(),
        spec.command(),
        spec.image(),
        spec.container(),
        env,
        spec.folder() == null
            ? folder("folder", file.folder())
            : folder(path + "folder", spec.folder()),
        requireNonNullElse(spec.startsWithin(), file.startsWithin()),
        requireNonNullElse(spec.stop(), file.stop()),
        spec.instances(),
        spec.queues(),
        servesHttp,
        builtInSecrets(file),
        path);
  }

  private Path folder(String key, String relative) {
    try {
      Path path = home.resolve(relative).normalize();
      if (Files.isDirectory(path)) {
        return path;
      }
      document.reject(key, path + ": no such folder.");
    } catch (InvalidPathException e) {
      document.reject(key, String.valueOf(e.getMessage()));
    }
    return home;
  }

  private static List<String> builtInSecrets(SubjectFile file) {
    return file.addresses().values().stream()
        .flatMap(address -> Stream.ofNullable(address.password()))
        .toList();
  }
}
