package dev.harrier.harness.cli;

import dev.harrier.reports.format.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;

/** Keeps control characters in names, paths and subjects' output from reaching the terminal. */
final class PrintableWriter extends Writer {
  private final Writer terminal;

  private PrintableWriter(Writer terminal) {
    this.terminal = terminal;
  }

  static PrintWriter to(Writer terminal) {
    return new PrintWriter(new PrintableWriter(terminal), true);
  }

  @Override
  public void write(char[] text, int offset, int length) throws IOException {
    terminal.write(Words.printable(new String(text, offset, length)));
  }

  @Override
  public void flush() throws IOException {
    terminal.flush();
  }

  @Override
  public void close() throws IOException {
    terminal.close();
  }
}
