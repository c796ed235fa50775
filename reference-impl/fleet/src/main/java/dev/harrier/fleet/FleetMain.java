package dev.harrier.fleet;

import static java.util.Objects.requireNonNull;

import dev.harrier.consumer.RefusedException;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.support.Secrets;
import dev.harrier.fleet.control.ErrorText;
import dev.harrier.fleet.control.Refusal;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. */
@Command(
    name = "harrier fleet",
    description = FleetMain.SUMMARY,
    footer =
        "%nExit codes: 0 done, 1 refused or not confirmed, 2 bad usage, 3 Redis or the broker is unavailable.",
    subcommands = {
      StatusCommand.class,
      WatchCommand.class,
      OrderCommand.Online.class,
      OrderCommand.Offline.class,
      OrderCommand.Degrade.class,
      OrderCommand.Drain.class,
      OrderCommand.Exit.class,
      CanaryCommand.Give.class,
      CanaryCommand.RollBack.class,
      AuditCommand.class,
      ParkedCommand.class,
      ConsoleCommand.class,
      HealCommand.class
    })
public final class FleetMain {
  /** What the tool is for, in one line of help. */
  public static final String SUMMARY =
      "Steers running consumers: on and off line, canaries, healing.";

  static final int DONE = 0;
  static final int NOT_DONE = 1;
  static final int USAGE = 2;
  static final int UNAVAILABLE = 3;

  private static final Pattern TIME = Pattern.compile("(\\d{1,6}(?:\\.\\d+)?)\\s*(ms|s|m|h)");
  private static final Map<String, Integer> MILLIS =
      Map.of("ms", 1, "s", 1000, "m", 60_000, "h", 3_600_000);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  @Option(
      names = "--redis",
      paramLabel = "URL",
      scope = ScopeType.INHERIT,
      description = "The consumers' Redis (HARRIER_REDIS_URL, or REDIS_URL).")
  @Nullable String redis;

  private final Map<String, String> environment;

  private FleetMain(Map<String, String> environment) {
    this.environment = environment;
  }

  public static void main(String[] arguments) {
    System.exit(run(arguments));
  }

  /** Runs one command, and returns its exit code. */
  public static int run(String... arguments) {
    System.getProperties().putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "off");
    return commandLine(System.getenv()).execute(arguments);
  }

  static CommandLine commandLine(Map<String, String> environment) {
    return new CommandLine(new FleetMain(environment))
        .setExpandAtFiles(false)
        .registerConverter(Duration.class, FleetMain::duration)
        .setParameterExceptionHandler((mistake, arguments) -> explain(mistake))
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> report(failure, command.getErr()));
  }

  Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name))
        .map(String::strip)
        .filter(text -> !text.isEmpty());
  }

  Optional<String> redisUrl() {
    return Optional.ofNullable(redis)
        .or(() -> variable("HARRIER_REDIS_URL"))
        .or(() -> variable("REDIS_URL"));
  }

  private static Duration duration(String text) {
    Matcher time = TIME.matcher(text.strip().toLowerCase(Locale.ROOT).replaceFirst("^0$", "0s"));
    if (!time.matches()) {
      throw new TypeConversionException("a time needs a unit, as in 500ms, 30s, 5m or 1h");
    }
    return Duration.ofMillis(
        Math.round(Double.parseDouble(time.group(1)) * requireNonNull(MILLIS.get(time.group(2)))));
  }

  private static int explain(ParameterException mistake) {
    PrintWriter err = mistake.getCommandLine().getErr();
    err.println(Secrets.hide(String.valueOf(mistake.getMessage())));
    UnmatchedArgumentException.printSuggestions(mistake, err);
    err.println("See " + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help.");
    return USAGE;
  }

  private static int report(Exception failure, PrintWriter err) throws Exception {
    String message = TextTable.printable(ErrorText.describe(failure));
    if (failure instanceof Refusal refusal) {
      err.println(message + (refusal.forcible() ? " Add --force to do it anyway." : ""));
      return NOT_DONE;
    }
    boolean unavailable =
        failure instanceof UnavailableException || failure instanceof RefusedException;
    if (!unavailable && !(failure instanceof IllegalArgumentException)) {
      throw failure;
    }
    err.println(message);
    return unavailable ? UNAVAILABLE : USAGE;
  }
}
