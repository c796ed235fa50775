package dev.harrier.consumer.internal.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretPatternsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "password=hunter2",
        "Pwd=hunter2",
        "PWD=hunter2;Database=db",
        "passwd=hunter2&ssl=true",
        "sslpassword=hunter2",
        "Pwd = hunter2",
        "Pwd={open hunter2}",
        "Pwd={unclosed-hunter2",
        "password='open hunter2'",
        "Password=\"open&hunter2\""
      })
  void aPasswordInAConnectionStringIsHidden(String setting) {
    String text = "cannot open Server=db;Uid=app;" + setting + " in time";

    assertThat(Secrets.hide(text)).contains("Uid=app", "***", "in time").doesNotContain("hunter2");
    assertThat(Secrets.ifHarmless(new IllegalStateException("failed", new SQLException(text))))
        .isNull();
  }

  @Test
  void textWithNoPasswordStaysAsItIs() {
    SQLException failure = new SQLException("password authentication failed for user=app");

    assertThat(Secrets.hide(failure.getMessage())).isEqualTo(failure.getMessage());
    assertThat(Secrets.ifHarmless(failure)).isSameAs(failure);
  }
}
