package dev.harrier.harness.instance;

import dev.harrier.harness.process.Port;
import dev.harrier.harness.process.Workload;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.SideLinks;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.Template;
import dev.harrier.harness.subject.Workloads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What acts on a subject from outside, as its operators would: the commands that a scenario runs,
 * and the files through which the two sides signal. Closing it kills whatever still runs.
 */
public final class Tools implements AutoCloseable {

  private final Subject subject;
  private final List<Sandbox> brokers;
  private final Path runFolder;
  private final Path scratch;
  private final Map<String, String> shared;
  private final List<Workload.Execution> children = new ArrayList<>();
  private final List<Port> ports = new ArrayList<>();
  private volatile boolean closed;

  /** The shared placeholder values are those of the whole run. */
  public Tools(
      Subject subject,
      List<Sandbox> brokers,
      Path runFolder,
      Path scratch,
      Map<String, String> shared) {
    this.subject = subject;
    this.brokers = brokers;
    this.runFolder = runFolder;
    this.scratch = scratch;
    this.shared = shared;
    if (subject.uses(Subject.PASSWORD_FILE)) {
      writePassword();
    }
  }

  /** Replaces the password's file in one step, as an orchestrator replaces a mounted secret. */
  public void writePassword() {
    try {
      Path next =
          Files.writeString(
              Files.createTempFile(scratch, "password", ""), brokers.get(0).password());
      // A container may run as any user. The folder keeps this machine's other users out.
      Files.setPosixFilePermissions(next, PosixFilePermissions.fromString("rw-r--r--"));
      Files.move(next, passwordFile(), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path passwordFile() {
    return scratch.resolve("amqp-password");
  }

  /** While this file exists, the instance's handlers are to block. */
  public Path wedgeFile(String instance) {
    return scratch.resolve(instance + ".wedged");
  }

  /** Creating this file asks for a replacement, as one would ask an orchestrator. */
  public Path spareFile() {
    return scratch.resolve("spare-wanted");
  }

  /** The placeholder values that depend on the run and on an instance's part in it. */
  public Map<String, String> placeholders(String instance, String version, int consumers) {
    Map<String, String> values = new HashMap<>(shared);
    values.put("instance", instance);
    values.put("version", version);
    values.put(Subject.PASSWORD_FILE, passwordFile().toString());
    values.put("consumers", Integer.toString(consumers));
    values.put("wedge.file", wedgeFile(instance).toString());
    values.put("spare.file", spareFile().toString());
    return values;
  }

  /**
   * Starts a command in the subject's folder and environment. Its addresses are the servers' own,
   * so that what it does is never taken for an instance's work.
   */
  public synchronized Workload.Execution start(String name, List<Template> command)
      throws IOException {
    if (closed) {
      throw new IOException("the run is over");
    }
    Port port = Port.reserve();
    ports.add(port);
    Map<String, String> values = placeholders(name, "", 0);
    values.put("port", String.valueOf(port.number()));
    values.putAll(
        SideLinks.of(subject, "tools", brokers, scratch, Endpoint::address).placeholders());
    Workload.Execution child =
        new Workloads(
                subject.services().get(0),
                values,
                SideLinks.hosts(brokers.get(0), "tools"),
                scratch)
            .beside(command)
            .start(runFolder.resolve("logs/" + name + ".log"), List.of());
    children.add(child);
    return child;
  }

  /** Whether the commands have been ended on purpose. */
  public boolean closed() {
    return closed;
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      children.forEach(Workload.Execution::close);
      ports.forEach(Port::close);
    }
  }
}
