package dev.harrier.harness.stack.store.mysql;

import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.install.MavenLibrary;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB Connector/J. It is under the LGPL, so Harrier neither bundles it nor depends on it, and
 * loads it for a subject that needs it. Its own class loader keeps it apart from any driver in the
 * user's tests.
 */
public final class MysqlDriver {
  private static final String SETTING = "harrier.mysql.driver";
  private static final MavenLibrary LIBRARY =
      new MavenLibrary("org.mariadb.jdbc", "mariadb-java-client", "3.5.11");

  private static @Nullable Driver loaded;

  private MysqlDriver() {}

  /** Opens a connection, which the caller closes. */
  public static Connection connect(String url) throws SQLException {
    return get(Settings.fromSystem()).connect(url, new Properties());
  }

  /** The first call to succeed decides which jar this JVM uses. */
  static synchronized Driver get(Settings settings) {
    if (loaded == null) {
      loaded = load(settings);
    }
    return loaded;
  }

  static Driver load(Settings settings) {
    // Without this, the driver prints each error that it also throws.
    System.getProperties().putIfAbsent("mariadb.logging.fallback", "JDK");
    try {
      return loadFrom(settings.get(SETTING).map(Path::of).orElseGet(() -> LIBRARY.jar(settings)));
    } catch (SetupException e) {
      throw new SetupException(
          "cannot get MariaDB's JDBC driver: %s\nSet %s to a copy of %s-%s.jar."
              .formatted(
                  String.valueOf(e.getMessage()).strip(),
                  Settings.keyOf(SETTING),
                  LIBRARY.artifact(),
                  LIBRARY.version()),
          e);
    }
  }

  private static Driver loadFrom(Path jar) {
    try {
      URL[] path = {jar.toUri().toURL()};
      return new URLClassLoader(path, ClassLoader.getPlatformClassLoader())
          .loadClass("org.mariadb.jdbc.Driver")
          .asSubclass(Driver.class)
          .getConstructor()
          .newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new SetupException(jar + " does not hold it.", e);
    }
  }
}
