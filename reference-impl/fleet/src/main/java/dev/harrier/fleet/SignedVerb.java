package dev.harrier.fleet;

import dev.harrier.fleet.control.Signature;
import picocli.CommandLine.Option;

/** A command that goes into the audit trail. */
abstract class SignedVerb extends Verb {
  @Option(
      names = "--reason",
      required = true,
      paramLabel = "TEXT",
      description = "Why, for the audit trail.")
  String reason = "";

  @Option(names = "--operator", paramLabel = "NAME", description = "Who (your login name).")
  String operator = System.getProperty("user.name");

  Signature signature() {
    return new Signature(operator, reason);
  }
}
