package dev.harrier.reports.summary;

/** Input that cannot be reported on, or output that cannot be written. The message is for users. */
public final class ReportException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ReportException(String message) {
    super(message);
  }

  public ReportException(String message, Throwable cause) {
    super(message, cause);
  }
}
