package dev.harrier.harness.cli;

import dev.harrier.harness.run.Plan;
import dev.harrier.harness.scenario.Catalogue;
import dev.harrier.harness.stack.RabbitMqVersion;
import dev.harrier.harness.stack.StackKind;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.launch.Diagnosis;
import dev.harrier.harness.stack.launch.Stacks;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "doctor", description = "Says which stack will be used, and what is missing.")
final class DoctorCommand extends Subcommand {
  @Option(names = "--stack", paramLabel = "KIND", description = "auto, docker, native or external.")
  private @Nullable String stack;

  @Option(names = "--rabbitmq", paramLabel = "VERSION", description = "The broker, such as 4.2.")
  private @Nullable String rabbitmq;

  @Option(names = "--subject", paramLabel = "NAME|FILE", description = "Checks this subject too.")
  private @Nullable String subject;

  @Override
  public Integer call() {
    StackRequest request = StackRequest.of(Path.of(""));
    if (rabbitmq != null) {
      request = request.withSetting(RabbitMqVersion.SETTING, rabbitmq);
    }
    Diagnosis diagnosis =
        Stacks.diagnose(stack == null ? request : request.withKind(StackKind.parse(stack)));
    diagnosis.lines().forEach(out()::println);
    diagnosis.problems().forEach(problem -> out().println("Problem: " + problem));
    if (subject != null) {
      for (Plan plan : Plan.of(Catalogue.scenarioNames(), subject, List.of(), Path.of(""))) {
        plan.scenario()
            .missingFrom(plan.subject())
            .ifPresent(why -> out().println(plan.scenario().name() + " will not apply. " + why));
      }
      out().println("The subject file is valid.");
    }
    return diagnosis.problems().isEmpty() ? Exit.PASS : Exit.USAGE;
  }
}
