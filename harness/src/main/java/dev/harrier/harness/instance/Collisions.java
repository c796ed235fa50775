package dev.harrier.harness.instance;

import java.util.regex.Pattern;

/** Explains a start that fails because instances share a machine, as in production they may not. */
final class Collisions {
  private static final Pattern PORT =
      Pattern.compile("(?i)EADDRINUSE|(address|port \\d+ was) already in use");

  private Collisions() {}

  /** A space and a sentence, or nothing if the end of the log shows no collision. */
  static String hint(String log) {
    if (log.contains("RESOURCE_LOCKED")) {
      return " Instances share this machine's host name, so they may have claimed one exclusive queue. Name each with ${instance}.";
    }
    return PORT.matcher(log).find()
        ? " Instances share this machine's ports. Give each its own with ${port}."
        : "";
  }
}
