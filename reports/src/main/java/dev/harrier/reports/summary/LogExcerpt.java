package dev.harrier.reports.summary;

import java.util.List;

/**
 * Lines of one process's log.
 *
 * @param source the process, such as {@code consumer-1}
 * @param caption why these lines, such as {@code around the first lost message}
 */
public record LogExcerpt(String source, String caption, List<String> lines) {}
