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
import java.sql.Statement;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The connection that a handler gets. It refuses calls that would end the transaction. */
final class HandlerConnection implements InvocationHandler {
  private static final Logger LOG = LoggerFactory.getLogger(HandlerConnection.class);

  private final Connection connection;
  private final @Nullable SavepointScope scope;
  private final Queue<Statement> statements = new ConcurrentLinkedQueue<>();
  private volatile boolean returned;
  private volatile boolean altered;

  /** {@code scope} is given where the transaction is shared. */
  HandlerConnection(Connection connection, @Nullable SavepointScope scope) {
    this.connection = connection;
    this.scope = scope;
  }

  /** Lends the connection for one call, and returns whether its settings are as they were. */
  boolean lendTo(JdbcHandler handler, Message message) throws Exception {
    try {
      handler.handle(
          message,
          (Connection)
              Proxy.newProxyInstance(
                  HandlerConnection.class.getClassLoader(),
                  new Class<?>[] {Connection.class},
                  this));
      return !altered;
    } finally {
      returned = true;
      statements.forEach(HandlerConnection::close);
    }
  }

  /** A statement kept for a later message would write ahead of that message's savepoint. */
  private static void close(Statement statement) {
    try {
      statement.close();
    } catch (SQLException e) {
      LOG.debug("Closing a statement failed", e);
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    String name = method.getName();
    if (method.getDeclaringClass() == Object.class) {
      return name.equals("equals") ? proxy == arguments[0] : forward(connection, method, arguments);
    }
    if (name.equals("close")) {
      return null; // Code often closes a connection that it is given, so this is ignored.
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
    Object result =
        scope == null ? forward(connection, method, arguments) : scope.call(method, arguments);
    if (result instanceof Statement statement) {
      statements.add(statement);
    }
    return result;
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
