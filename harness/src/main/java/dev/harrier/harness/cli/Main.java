package dev.harrier.harness.cli;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.ledger.LedgerException;
import dev.harrier.harness.process.OrderlyExit;
import dev.harrier.harness.run.Provenance;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StackException;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.ReportException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. */
@Command(
    name = "harrier",
    description = "Chaos and load tests for RabbitMQ consumers.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    footer = "%nExit codes: 0 pass, 1 fail or regression, 2 bad usage or input, 3 inconclusive.",
    subcommands = {
      ListCommand.class,
      RunCommand.class,
      ExploreCommand.class,
      CheckCommand.class,
      ExplainCommand.class,
      MergeCommand.class,
      CompareCommand.class,
      InitCommand.class,
      DoctorCommand.class,
      SchemaCommand.class
    })
public final class Main {

  private Main() {}

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Harrier " + Provenance.harrierVersion()};
    }
  }

  public static void main(String[] arguments) {
    launch(arguments, commands -> {});
  }

  /** As {@link #main}, for a jar that has more commands to list. Ends the process. */
  public static void launch(String[] arguments, Consumer<CommandLine> extend) {
    // The client libraries log every broken connection, and a run breaks connections on purpose.
    System.getProperties().putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "off");
    int code = Exit.INCONCLUSIVE;
    OrderlyExit exit = new OrderlyExit();
    try (exit) {
      CommandLine commands = commandLine();
      extend.accept(commands);
      code = commands.execute(arguments);
    } catch (Error e) {
      // The JVM's own exit code for this is 1, which would read as a failed verdict.
      System.err.println(Words.printable("Harrier failed: " + e));
    }
    // After a signal the JVM is exiting already, and this call could replace the signal's exit
    // code.
    if (!exit.isExiting()) {
      System.exit(code);
    }
  }

  /** The commands, ready to execute in this process. */
  public static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((mistake, arguments) -> refuse(mistake))
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> report(failure, PrintableWriter.to(command.getErr())));
  }

  private static int refuse(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    PrintWriter err = PrintableWriter.to(command.getErr());
    err.println(mistake.getMessage());
    UnmatchedArgumentException.printSuggestions(mistake, err);
    err.println("See " + command.getCommandSpec().qualifiedName() + " --help.");
    return Exit.USAGE;
  }

  private static int report(Exception failure, PrintWriter err) {
    if (failure instanceof InputException
        || failure instanceof SetupException
        || failure instanceof LedgerException
        || failure instanceof ReportException
        || failure instanceof InvalidPathException) {
      err.println(failure.getMessage());
      return Exit.USAGE;
    }
    if (failure instanceof StackException || failure instanceof UncheckedIOException) {
      err.println(failure.getMessage());
    } else {
      failure.printStackTrace(err);
    }
    return Exit.INCONCLUSIVE;
  }
}
