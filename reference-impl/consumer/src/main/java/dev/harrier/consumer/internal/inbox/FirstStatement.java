package dev.harrier.consumer.internal.inbox;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.temporal.Temporal;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sends a handler's savepoint in the round trip of its first statement, which halves the trips of a
 * simple handler. It does so only for plain parameters and a plain execution. On any other call the
 * savepoint goes ahead by itself, and the driver's own statement does the work.
 */
final class FirstStatement implements InvocationHandler {
  private static final Pattern PLAIN_SQL =
      Pattern.compile("\\s*(?i:insert|update|delete|merge|select|with)\\b");
  private static final List<Class<?>> PLAIN_VALUES =
      List.of(
          String.class,
          Number.class,
          Boolean.class,
          byte[].class,
          UUID.class,
          Date.class,
          Temporal.class);
  private static final Set<String> PLAIN_EXECUTIONS =
      Set.of("executeUpdate", "executeLargeUpdate", "executeQuery");
  private static final Set<String> ABOUT_RESULTS =
      Set.of(
          "getUpdateCount",
          "getLargeUpdateCount",
          "getResultSet",
          "getMoreResults",
          "getWarnings",
          "clearWarnings");

  private final SavepointScope scope;
  private final PreparedStatement plain;
  private final PreparedStatement withSavepoint;
  private PreparedStatement lastExecuted;

  private FirstStatement(
      SavepointScope scope, PreparedStatement plain, PreparedStatement withSavepoint) {
    this.scope = scope;
    this.plain = plain;
    this.withSavepoint = withSavepoint;
    lastExecuted = plain;
  }

  static boolean suits(String sql) {
    return sql.indexOf(';') < 0 && PLAIN_SQL.matcher(sql).lookingAt();
  }

  static Object of(SavepointScope scope, PreparedStatement plain, PreparedStatement withSavepoint) {
    return Proxy.newProxyInstance(
        FirstStatement.class.getClassLoader(),
        new Class<?>[] {PreparedStatement.class},
        new FirstStatement(scope, plain, withSavepoint));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    String name = method.getName();
    if (method.getDeclaringClass() == Object.class) {
      return name.equals("equals")
          ? proxy == arguments[0]
          : HandlerConnection.forward(plain, method, arguments);
    }
    if (name.equals("close")
        || name.equals("isClosed")
        || name.equals("cancel")
        || (setsPlainValue(name, arguments) && !scope.isMarked())) {
      HandlerConnection.forward(withSavepoint, method, arguments);
      return HandlerConnection.forward(plain, method, arguments);
    }
    if (arguments == null
        && PLAIN_EXECUTIONS.contains(name)
        && plain.getFetchSize() == 0
        && scope.markWith(withSavepoint)) {
      lastExecuted = withSavepoint;
      return result(name);
    }
    scope.mark();
    if (name.startsWith("execute")) {
      lastExecuted = plain;
    }
    return HandlerConnection.forward(
        ABOUT_RESULTS.contains(name) ? lastExecuted : plain, method, arguments);
  }

  private static boolean setsPlainValue(String name, Object @Nullable [] arguments) {
    if (!name.startsWith("set") || arguments == null || arguments.length < 2) {
      return false;
    }
    for (Class<?> type : PLAIN_VALUES) {
      if (type.isInstance(arguments[1])) {
        return true;
      }
    }
    return arguments[1] == null;
  }

  private Object result(String execution) throws SQLException {
    boolean rows = false;
    for (int skipped = 0; skipped < Savepoint.STATEMENTS; skipped++) {
      rows = withSavepoint.getMoreResults();
    }
    if (rows != execution.equals("executeQuery")) {
      throw new SQLException(execution + " met a statement with " + (rows ? "rows" : "no rows"));
    }
    return switch (execution) {
      case "executeQuery" -> withSavepoint.getResultSet();
      case "executeUpdate" -> withSavepoint.getUpdateCount();
      default -> withSavepoint.getLargeUpdateCount();
    };
  }
}
