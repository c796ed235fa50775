package dev.harrier.harness.stack.store.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class MysqlScriptTest {
  @Test
  void commentsGoAndAVersionedCommentStays() {
    assertThat(
            MysqlScript.statements(
                "-- it's; one\r\n/*!40101 SET a = 1 */;\r\n# two;\nSELECT/* ; */1--1;;\n-- end"))
        .containsExactly("/*!40101 SET a = 1 */", "SELECT 1--1");
  }

  @Test
  void aDelimiterHoldsUntilTheNextAndIsOnlyAWordWithinAStatement() {
    assertThat(
            MysqlScript.statements(
                "delimiter $$\r\nBEGIN a; b; END$$\r\nDELIMITER ;\r\nCREATE TABLE t (\ndelimiter int);"))
        .containsExactly("BEGIN a; b; END", "CREATE TABLE t (\ndelimiter int)");
  }

  @Property(tries = 200, seed = "1")
  void whatIsQuotedIsLeftAlone(@ForAll("statements") List<String> statements) {
    assertThat(MysqlScript.statements(String.join(";\n", statements))).isEqualTo(statements);
  }

  @Provide
  Arbitrary<List<String>> statements() {
    return Arbitraries.of(";", "-- ", "#", "/*", "\\'", "''", "\\\\", "\"", "DEFINER=`a`@`b`", "\n")
        .list()
        .ofMaxSize(8)
        .map(parts -> "SELECT '" + String.join("", parts) + "' AS `a;'`")
        .list()
        .ofMaxSize(4);
  }
}
