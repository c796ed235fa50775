package dev.harrier.consumer.internal.link;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.consumer.RefusedException;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.support.Causes;
import java.security.cert.CertificateException;
import java.util.Set;

/** Turns the client's nested exceptions into one sentence, and tells refusals from outages. */
public final class AmqpErrors {
  private static final Set<Integer> REFUSALS =
      Set.of(
          AMQP.ACCESS_REFUSED, AMQP.PRECONDITION_FAILED, AMQP.NOT_ALLOWED, AMQP.CONTENT_TOO_LARGE);

  private AmqpErrors() {}

  public static RuntimeException explain(String action, Throwable failure) {
    if (failure instanceof RefusedException || failure instanceof UnavailableException) {
      return (RuntimeException) failure;
    }
    String message = "cannot " + action + ": " + describe(failure);
    return isRefusal(failure)
        ? new RefusedException(message, failure)
        : new UnavailableException(message, failure);
  }

  public static boolean isRefusal(Throwable failure) {
    return REFUSALS.contains(reply(failure).code())
        || Causes.include(failure, AuthenticationFailureException.class)
        || Causes.include(failure, CertificateException.class);
  }

  public static boolean isNotFound(Throwable failure) {
    return has(failure, AMQP.NOT_FOUND);
  }

  public static boolean has(Throwable failure, int replyCode) {
    return reply(failure).code() == replyCode;
  }

  public static String describe(Throwable failure) {
    Reply reply = reply(failure);
    return reply.code() == 0 ? Causes.root(failure).toString() : reply.text();
  }

  private record Reply(int code, String text) {}

  private static Reply reply(Throwable failure) {
    Object reason =
        Causes.of(failure, ShutdownSignalException.class)
            .findFirst()
            .map(ShutdownSignalException::getReason)
            .orElse(null);
    if (reason instanceof AMQP.Channel.Close close) {
      return new Reply(close.getReplyCode(), close.getReplyText());
    }
    if (reason instanceof AMQP.Connection.Close close) {
      return new Reply(close.getReplyCode(), close.getReplyText());
    }
    return new Reply(0, "");
  }
}
