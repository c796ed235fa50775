package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.Interceptor;
import dev.harrier.consumer.Message;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * One call of a handler inside one interceptor. The handler's outcome is kept here, so that no
 * interceptor can get a message acknowledged whose handler failed or never ran.
 */
final class InterceptedCall<T> implements Interceptor.Call {
  private final Thread thread = Thread.currentThread();
  private final Callable<T> handler;
  private boolean proceeded;
  private @Nullable T result;
  private @Nullable Throwable failure;

  private InterceptedCall(Callable<T> handler) {
    this.handler = handler;
  }

  /** The handler inside all the interceptors, of which the first is outermost. */
  static <T> Callable<T> wrap(
      List<Interceptor> interceptors, Message message, Callable<T> handler) {
    Callable<T> wrapped = handler;
    for (int i = interceptors.size() - 1; i >= 0; i--) {
      Interceptor interceptor = interceptors.get(i);
      Callable<T> inner = wrapped;
      wrapped = () -> new InterceptedCall<>(inner).runInside(interceptor, message);
    }
    return wrapped;
  }

  private @Nullable T runInside(Interceptor interceptor, Message message) throws Exception {
    interceptor.intercept(message, this);
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw failure instanceof Exception exception ? exception : new Exception(failure);
    }
    if (!proceeded) {
      throw new IllegalStateException("an interceptor returned without calling proceed()");
    }
    return result;
  }

  @Override
  public void proceed() throws Exception {
    if (!thread.equals(Thread.currentThread()) || proceeded) {
      throw new IllegalStateException("proceed() must be called once, on the interceptor's thread");
    }
    proceeded = true;
    try {
      result = handler.call();
    } catch (Throwable thrown) {
      failure = thrown;
      throw thrown;
    }
  }
}
