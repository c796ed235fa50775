package dev.harrier.consumer;

import org.jspecify.annotations.Nullable;

/** The broker answered no: to credentials, a certificate, a vhost, a permission or an argument. */
public class RefusedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Names what was refused. */
  public RefusedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
