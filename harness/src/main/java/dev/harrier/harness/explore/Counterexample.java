package dev.harrier.harness.explore;

import dev.harrier.harness.run.RunResult;
import java.nio.file.Path;

/**
 * A failure, shrunk.
 *
 * @param file the scenario that still fails
 * @param result its first failing run
 * @param repeated whether it failed in the same way when it was run once more
 */
public record Counterexample(Path file, int drawn, int left, RunResult result, boolean repeated) {}
