package dev.harrier.harness.shard;

import dev.harrier.harness.run.Plan;
import java.io.File;
import java.nio.file.Path;

/**
 * One repeat of a plan.
 *
 * @param folder relative to the output
 * @param repeat counts from 0
 */
public record PlannedRun(Plan plan, Path folder, int repeat) {
  /** Its folder as a stored record has it, which is the same on every system. */
  String entry() {
    return folder.toString().replace(File.separatorChar, '/') + "/";
  }
}
