package dev.harrier.consumer;

/**
 * Wraps each call of a consumer's handler, on the handler's own thread, as for a trace's span or a
 * logging context. Shared by all handler threads. Its time counts toward the handler's timeout.
 *
 * <p>The inbox commits after it has returned. It is not called for a duplicate that the inbox stops
 * before the handler.
 */
@FunctionalInterface
public interface Interceptor {
  /**
   * Calls {@code handler.proceed()} once, on this thread. The attempt fails if the handler threw,
   * even if that is caught here; if this throws; or if it returns without proceeding.
   *
   * @param message as the handler gets it, with its {@link Message#attempt() attempt}
   */
  void intercept(Message message, Call handler) throws Exception;

  /** The interceptors that were added later, and then the handler. */
  interface Call {
    /** Returns if the handler did, and throws what it threw. */
    void proceed() throws Exception;
  }
}
