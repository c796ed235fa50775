package dev.harrier.harness.run;

import dev.harrier.reports.format.Words;
import java.io.PrintWriter;

/** Progress as one live line on a terminal, and as a plain line every few seconds elsewhere. */
public final class ConsoleProgress implements Progress {
  private static final long PLAIN_INTERVAL_NANOS = 5_000_000_000L;
  private static final String CLEAR_LINE = "\r\u001b[K";

  private final PrintWriter out;
  private final boolean terminal;
  private long lastLineNanos = System.nanoTime();

  public ConsoleProgress(PrintWriter out, boolean terminal) {
    this.out = out;
    this.terminal = terminal;
  }

  @Override
  public synchronized void step(String line) {
    out.println((terminal ? CLEAR_LINE : "") + Words.printable(line));
    out.flush();
    lastLineNanos = System.nanoTime();
  }

  @Override
  public synchronized void status(String line) {
    if (terminal) {
      out.print(CLEAR_LINE + Words.oneLine(line));
      out.flush();
    } else if (System.nanoTime() - lastLineNanos >= PLAIN_INTERVAL_NANOS) {
      step(line);
    }
  }
}
