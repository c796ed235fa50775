package dev.harrier.harness.stack.store.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.SetupException;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MysqlDriverTest {
  @Test
  void itIsFetchedAndKeptOffHarriersClassPath() throws SQLException {
    Driver driver = MysqlDriver.get(Settings.fromSystem());

    assertThat(driver.acceptsURL("jdbc:mariadb://127.0.0.1/orders")).isTrue();
    assertThatThrownBy(() -> Class.forName(driver.getClass().getName()))
        .isInstanceOf(ClassNotFoundException.class);
  }

  @Test
  void aSettingThatNamesNoDriverGetsTheRemedy(@TempDir Path folder) {
    String jar = folder.resolve("missing.jar").toString();

    assertThatThrownBy(
            () -> MysqlDriver.load(Settings.fromSystem().with("harrier.mysql.driver", jar)))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(jar, "HARRIER_MYSQL_DRIVER", "mariadb-java-client");
  }
}
