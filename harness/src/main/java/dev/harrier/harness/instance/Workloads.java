package dev.harrier.harness.instance;

import dev.harrier.harness.process.Workload;
import dev.harrier.harness.subject.Invocation;
import dev.harrier.harness.subject.Service;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Map;

/** Picks how a service's command is run. */
final class Workloads {
  private Workloads() {}

  /**
   * What an instance of the service runs.
   *
   * @param hosts the names that must resolve for it
   * @param scratch the run's private folder, which holds every file that a placeholder names
   */
  static Workload of(
      Service service, Invocation invocation, Map<String, InetAddress> hosts, Path scratch) {
    return new ProcessWorkload(invocation);
  }
}
