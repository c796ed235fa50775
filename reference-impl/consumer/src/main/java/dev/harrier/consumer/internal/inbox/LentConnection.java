package dev.harrier.consumer.internal.inbox;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;

/** The handler's view of its transaction, through which it cannot part effect from record. */
final class LentConnection {
  private LentConnection() {}

  static Connection of(Connection connection) {
    return (Connection)
        Proxy.newProxyInstance(
            LentConnection.class.getClassLoader(),
            new Class<?>[] {Connection.class},
            (proxy, method, arguments) -> {
              String name = method.getName();
              if (name.equals("close")) {
                return null; // Helpers close what they are given, by habit.
              }
              if (name.equals("commit")
                  || (name.equals("rollback") && arguments == null)
                  || (name.equals("setAutoCommit") && arguments[0].equals(true))) {
                throw new SQLException(
                    "a handler must not call "
                        + name
                        + ": return to commit, or throw to roll back");
              }
              try {
                return method.invoke(connection, arguments);
              } catch (InvocationTargetException e) {
                throw requireNonNullElse(e.getCause(), e);
              }
            });
  }
}
