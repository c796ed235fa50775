package dev.harrier.fleet;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.harrier.consumer.internal.support.Secrets;
import dev.harrier.fleet.control.Arguments;
import dev.harrier.fleet.control.Fleet;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What the commands share: the fleet, and somewhere to print. */
abstract class FleetCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  FleetMain tool() {
    return (FleetMain) requireNonNull(spec).root().userObject();
  }

  Fleet connect() {
    return new Fleet(
        tool()
            .redisUrl()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "Name the consumers' Redis with --redis or HARRIER_REDIS_URL.")));
  }

  PrintWriter out() {
    return requireNonNull(spec).commandLine().getOut();
  }

  void say(String line) {
    out().println(TextTable.printable(Secrets.hide(line)));
  }

  void printJson(Object value) {
    out().println(new ObjectMapper().valueToTree(value).toPrettyString());
  }

  static Duration interval(Duration every) {
    Arguments.require(every.toMillis() >= 100, "--every must be at least 100ms.");
    return every;
  }
}
