package dev.harrier.harness.instance;

import dev.harrier.harness.process.Workload;
import dev.harrier.harness.process.WorkloadContract;
import dev.harrier.harness.subject.Invocation;
import java.util.List;
import java.util.Map;

class ProcessWorkloadTest extends WorkloadContract {
  @Override
  protected Workload workload(List<String> command, Map<String, String> environment) {
    return new ProcessWorkload(new Invocation(command, folder, environment));
  }
}
