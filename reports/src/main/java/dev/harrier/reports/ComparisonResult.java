package dev.harrier.reports;

import dev.harrier.reports.compare.Gate;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What a comparison decided and wrote.
 *
 * @param text a few lines for a terminal, with no line break at the end
 * @param trend present for three or more releases
 */
public record ComparisonResult(Gate gate, String text, Path page, Optional<Path> trend) {}
