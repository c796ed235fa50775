package dev.harrier.consumer.internal.inbox;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The timeouts that the inbox puts on a connection while it has it. Not thread-safe. */
final class ConnectionLimits {
  /** Lets the server's statement timeout fire first, which keeps the connection usable. */
  private static final Duration NETWORK_MARGIN = Duration.ofSeconds(1);

  private final Connection connection;
  private final int formerNetworkTimeout;
  private @Nullable InboxTable sessionLimitedBy;

  /** Bounds the wait for each of the server's answers. */
  ConnectionLimits(Connection connection, Duration timeout) throws SQLException {
    this.connection = connection;
    formerNetworkTimeout = connection.getNetworkTimeout();
    connection.setNetworkTimeout(
        Runnable::run, (int) Math.min(Integer.MAX_VALUE, timeout.plus(NETWORK_MARGIN).toMillis()));
  }

  /** As {@link InboxTable#insert}, with the server's own timeouts in force for the handler. */
  boolean insertRecord(InboxTable table, String id) throws SQLException {
    if (sessionLimitedBy == null) {
      table.limitSession(connection);
      sessionLimitedBy = table;
    }
    return table.insert(connection, id);
  }

  /** Leaves the connection as the pool's other users expect it. */
  void restore() throws SQLException {
    if (sessionLimitedBy != null) {
      sessionLimitedBy.restoreSession(connection);
    }
    connection.setNetworkTimeout(Runnable::run, formerNetworkTimeout);
  }
}
