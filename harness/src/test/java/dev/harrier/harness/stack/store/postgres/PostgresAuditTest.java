package dev.harrier.harness.stack.store.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresAuditTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      id                                       | id
      (id.payload ->> 'id'::text)              | payload
      lower((events.n)::id)                    | n
      (t."Order ""Id" <> 'it''s id'::text)     | Order "Id
      """)
  void onlyAColumnIsTakenForOne(String expression, String column) {
    assertThat(PostgresAudit.columnsIn(expression)).containsExactly(column);
  }
}
