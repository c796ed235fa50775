package dev.harrier.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.process.Port;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      offline a                                         | 2 | --reason
      offline --reason x                                | 2 | Name an instance, a group or a version
      online a --count 0 --reason x                     | 2 | at least 1
      drain a --wait 5 --reason x                       | 2 | needs a unit
      canary 2 130% --reason x                          | 2 | from 0% to 100%
      canary 2 0.3 --reason x                           | 2 | such as 30%
      parked replay q --reason x                        | 2 | --all
      heal --group g --ceiling 5                        | 2 | starts a replacement
      heal --group g --ceiling 5 -- scale {wanted}      | 2 | needs --floor
      heal --group g --ceiling 5 --listen 0 -- true     | 2 | HARRIER_FLEET_TOKEN
      console --listen nowhere                          | 2 | PORT or HOST:PORT
      status --redis http://secret@host                 | 2 | must look like redis://
      status                                            | 3 | failed
      status --reddis redis://:secret@127.0.0.1         | 2 | Unknown options
          status redis://secret@127.0.0.1                   | 2 | Unmatched argument
          status --redis redis://127.0.0.1:1#secret@x       | 2 | percent-encode
          console --listen redis://:secret@127.0.0.1/0      | 2 | PORT or HOST:PORT
          parked list q amqp://u:secret@127.0.0.1           | 2 | Unmatched argument
          parked list q --amqp amqp://u:secret@x@127.0.0.1  | 2 | percent-encode
          drain a --count redis://:secret@127.0.0.1         | 2 | is not an int
          heal --help                                       | 0 | --dry-run
      canary --help                                     | 0 | 30%
      """)
  void aMistakeIsNamed(String line, int code, String message) throws IOException {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text, true);
    try (Port nobody = Port.reserve()) {
      Map<String, String> environment =
          Map.of("REDIS_URL", "redis://:secret@127.0.0.1:" + nobody.number());
      assertThat(
              FleetMain.commandLine(environment).setOut(out).setErr(out).execute(line.split(" ")))
          .as(text::toString)
          .isEqualTo(code);
    }
    assertThat(text.toString()).contains(message).doesNotContain("secret");
  }
}
