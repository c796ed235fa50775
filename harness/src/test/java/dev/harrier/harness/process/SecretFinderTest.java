package dev.harrier.harness.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretFinderTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Server=db;Uid=app;Pwd=hunter2;                        | hunter2
          DRIVER={PostgreSQL};PWD={hun;t}}er2};UID=app          | hun;t}er2
          Host=db; Password = my hunter2 & co ;Pooling=true     | my hunter2 & co
          Host=db;Password="a;""hunter2"                        | a;"hunter2
          host=db password='it\\'s hunter2' user=app            | it's hunter2
          cache:6379,password=hunter2,ssl=true                  | hunter2
          AccountName=a;AccountKey=hunter2+/==;Suffix=b         | hunter2+/==
          {"db":{"user":"app","password":"hunter2"}}            | hunter2
          {"pwd" : "a\\"hunter2\\u00e9"}                        | a"hunter2é
          {"password":20240229,"port":5432}                     | 20240229
          {"apiKeys":["first-one","hunter2"]}                   | hunter2
          {"secrets":{"stripe":"hunter2"}}                      | hunter2
          [{"name":"DB_PASSWORD","value":"hunter2"}]            | hunter2
          {"inner":"{\\"token\\":\\"hunter2\\"}"}               | hunter2
          {"url":"amqp:\\/\\/app:hunter2@mq"}                   | hunter2
          --config={"port":${port},"password":"hunter2"}        | hunter2
          {'password': 'hunter2'}                               | hunter2
          {user: app, password: hunter2}                        | hunter2
          <db><password>hunter2</password></db>                 | hunter2
          exec worker --password hunter2 --queue orders         | hunter2
          Authorization: Bearer hunter2.abc                     | hunter2.abc
          https://hunter2@o1.sentry.test/1                      | hunter2
          https://hunter2hunter2hunter2:x@git.test/a            | hunter2hunter2hunter2
          https://hunter2:@api.test                             | hunter2
          redis://hunter2@cache                                 | hunter2
          postgres://app:a/hunter2@db/app                       | a/hunter2
          amqp://a:first-one@one,amqp://a:hunter2@two           | hunter2
          https://maps.test/v1?q=a&key=hunter2                  | hunter2
          app:hunter2@tcp(db:3306)/app                          | hunter2
          jdbc:oracle:thin:app/hunter2@db:1521/app              | hunter2
          """)
  void aSecretIsHiddenInItsValueAndAlone(String value, String secret) {
    Redaction redaction = Redaction.of(Map.of("SETTINGS", value), List.of());

    assertThat(redaction.apply("got " + secret + " here")).isEqualTo("got *** here");
    assertThat(redaction.apply(value)).contains("***").doesNotContain("hunter2", "er2");
    assertThat(Redaction.ofUrls(value)).contains("***").doesNotContain("hunter2", "er2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgres://orders@db/orders",
        "ssh://deploy@host/repo",
        "http://token-service:8080/users/a@b",
        "http://[::1]:8080/a@b",
        "Server=db;Database=orders;Uid=orders",
        "{\"routingKey\":\"orders\",\"key\":\"orders\",\"passwordFile\":\"/run/db\"}",
        "{\"credentials\":{\"hostname\":\"localhost\",\"port\":5432,\"username\":\"orders\"}}",
        "{password: ${db.password}, token: \"${token}\", url: \"redis://:${pw}@host\"}",
        "the token expires soon",
        "worker --no-auth --queue orders"
      })
  void whatIsNoSecretIsLeftAlone(String value) {
    assertThat(SecretFinder.within(value)).isEmpty();
  }

  @Test
  void theWorkingFolderIsNoPassword() {
    assertThat(Redaction.of(Map.of("PWD", "/srv/app"), List.of()).apply("/srv/app"))
        .isEqualTo("/srv/app");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", ":", "a://", "[{\"a\":", "\\\"", "password=\"", "pwd={", "pwd=a,"})
  @Timeout(10)
  void aLongValueIsSearchedQuickly(String part) {
    assertThat(SecretFinder.within(part.repeat(10_000 / part.length()) + " token=hunter2"))
        .contains("hunter2");
  }

  @Property(tries = 500, seed = "1")
  void nothingBeforeASecretKeepsItFromBeingHidden(@ForAll long seed) {
    List<String> parts =
        List.of("pwd", "=", ":", "://", "@", "\"", "'", "\\", "{", "}", "[", ";", " ", "%", "a");
    String noise =
        new Random(seed)
            .ints(12, 0, parts.size())
            .mapToObj(parts::get)
            .collect(Collectors.joining());

    assertThat(Redaction.ofUrls(noise + ";Pwd=hunter2")).doesNotContain("hunter2");
  }
}
