package dev.harrier.harness.stack.store;

import dev.harrier.harness.stack.StackException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.BooleanSupplier;

/** What the administrators of all SQL stores do alike. Each lends its spaces in its own dialect. */
public abstract class SqlAdmin implements Store.Admin {
  private final String title;

  /** The title is what errors call the server. */
  protected SqlAdmin(String title) {
    this.title = title;
  }

  /** Opens a connection as the administrator, which the caller closes. */
  protected abstract Connection connect() throws SQLException;

  @Override
  public final boolean answers() {
    try (Connection connection = connect()) {
      return connection.isValid(5);
    } catch (SQLException notYet) {
      return false;
    }
  }

  @Override
  public final String version() {
    try (Connection connection = connect()) {
      return connection.getMetaData().getDatabaseProductVersion();
    } catch (SQLException e) {
      throw new StackException(title + " failed: " + e.getMessage(), e);
    }
  }

  protected final void execute(BooleanSupplier serverIsUp, String... commands) {
    if (!serverIsUp.getAsBoolean()) {
      throw new StackException(title + " is not running");
    }
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      for (String command : commands) {
        statement.execute(command);
      }
    } catch (SQLException e) {
      throw new StackException(title + " failed: " + e.getMessage(), e);
    }
  }
}
