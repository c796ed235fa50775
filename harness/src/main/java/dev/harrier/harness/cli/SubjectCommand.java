package dev.harrier.harness.cli;

import dev.harrier.harness.run.ConsoleProgress;
import dev.harrier.harness.run.Progress;
import dev.harrier.harness.run.SuiteRunner;
import dev.harrier.harness.scenario.Catalogue;
import dev.harrier.harness.shard.Shard;
import dev.harrier.harness.shard.ShardFolder;
import dev.harrier.harness.shard.Terms;
import dev.harrier.harness.stack.StackKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that runs a subject. */
abstract class SubjectCommand extends Subcommand {
  @Option(names = "--subject", paramLabel = "NAME|FILE", description = "What to judge (reference).")
  String subject = Catalogue.DEFAULT_SUBJECT;

  @Option(names = "--out", paramLabel = "DIR", description = "Where results go (harrier-out/TIME).")
  Path folder = freshFolder("");

  @Option(names = "--label", paramLabel = "TEXT", description = "Names the release in reports.")
  private @Nullable String label;

  @Option(names = "--seed", paramLabel = "N", description = "Repeats an earlier run's plan.")
  private @Nullable Long seed;

  @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Such as load.rate=200/s.")
  List<String> settings = new ArrayList<>();

  @Option(names = "--stack", paramLabel = "KIND", description = "auto, docker, native or external.")
  private @Nullable String stack;

  @Option(names = "--rabbitmq", paramLabel = "VERSION", description = "The broker, such as 4.2.")
  private @Nullable String rabbitmq;

  @Option(names = "--shard", paramLabel = "I/N", description = "Only part I of N, from 1.")
  private @Nullable String shard;

  private final long drawnSeed = ThreadLocalRandom.current().nextInt(1_000_000);

  long seed() {
    return seed == null ? drawnSeed : seed;
  }

  Optional<Shard> shard() {
    return Optional.ofNullable(shard).map(Shard::parse);
  }

  Terms terms() {
    return new Terms(settings, label, seed);
  }

  Progress progress() {
    return new ConsoleProgress(rawOut(), Boolean.getBoolean("harrier.terminal"));
  }

  SuiteRunner runner(Progress progress) {
    ShardFolder.checkNotAShard(folder);
    return new SuiteRunner(
        folder, stack == null ? null : StackKind.parse(stack), rabbitmq, label, progress);
  }
}
