package dev.harrier.consumer.internal.inbox;

import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.JdbcHandler;
import dev.harrier.consumer.Message;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The handler's view of its transaction, through which it cannot part effect from record. */
final class LentConnection implements InvocationHandler {
  private final Connection connection;
  private final @Nullable Turn turn;
  private volatile boolean returned;
  private volatile boolean altered;

  /** {@code turn} is given where the transaction is shared. */
  LentConnection(Connection connection, @Nullable Turn turn) {
    this.connection = connection;
    this.turn = turn;
  }

  /** Lends the connection for one call, and returns whether its settings are as they were. */
  boolean lendTo(JdbcHandler handler, Message message) throws Exception {
    try {
      handler.handle(
          message,
          (Connection)
              Proxy.newProxyInstance(
                  LentConnection.class.getClassLoader(), new Class<?>[] {Connection.class}, this));
      return !altered;
    } finally {
      returned = true;
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    String name = method.getName();
    if (method.getDeclaringClass() == Object.class) {
      return name.equals("equals") ? proxy == arguments[0] : forward(connection, method, arguments);
    }
    if (name.equals("close")) {
      return null; // Helpers close what they are given, by habit.
    }
    if (returned) {
      throw new SQLException("the handler has returned, and its transaction is over");
    }
    if (name.equals("commit")
        || (name.equals("rollback") && arguments == null)
        || (name.equals("setAutoCommit") && arguments[0].equals(true))) {
      throw new SQLException(
          "a handler must not call " + name + ": return to commit, or throw to roll back");
    }
    if (alters(method)) {
      altered = true;
    }
    return turn == null ? forward(connection, method, arguments) : turn.call(method, arguments);
  }

  /** Whether the call may leave the connection in a state that its next user does not expect. */
  static boolean alters(Method method) {
    String name = method.getName();
    return name.equals("unwrap")
        || (name.startsWith("set")
            && !name.equals("setSavepoint")
            && !name.equals("setAutoCommit"));
  }

  static @Nullable Object forward(Object target, Method method, Object @Nullable [] arguments)
      throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNullElse(e.getCause(), e);
    }
  }
}
