package dev.harrier.harness.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.message.Message;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.subject.SharedStack;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.Subjects;
import dev.harrier.harness.subject.TopologySpec;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(SharedStack.class)
@Tag("integration")
class RunMessagesTest {
  private static final String JAVA =
      "'${java}', -XX:TieredStopAtLevel=1, -cp, '${harrier.classpath}', "
          + OrderProducer.class.getName();

  @TempDir Path home;

  private RunMessages sample(Stack stack, String command, String startsWithin) throws Exception {
    String file =
        """
        command: [sh]
        env: {AMQP_URL: '${amqp.url}', EFFECTS: '${effects.file}'}
        effects: {source: file}
        starts-within: %s
        messages: {sample: [%s, '${id}']}
        """
            .formatted(startsWithin, command.replace("JAVA", JAVA));
    Subject subject = Subject.load(Source.of("orders.yaml", file), home);
    return RunMessages.of(subject, stack, 1, home.resolve("logs/sample.log"));
  }

  @Test
  void takesTheRouteTheQueueAndTheMessageAndLeavesNothing(Stack stack) throws Exception {
    int vhosts = stack.management().get("vhosts").size();

    RunMessages messages = sample(stack, "JAVA, order", "60s");

    TopologySpec topology = messages.subject().inputs().get(0).topology();
    assertThat(topology.exchange()).isEqualTo("shop");
    assertThat(topology.routingKey()).isEqualTo("order.placed");
    assertThat(topology.declaredBy()).isEqualTo(TopologySpec.Declarer.SERVICE);
    assertThat(messages.subject().workQueues()).containsExactly("orders");
    Message message = messages.codec().build(10, MessageKind.OK, 0);
    assertThat(new String(message.body(), UTF_8))
        .isEqualTo("\n$" + messages.codec().idOf(10) + "x".repeat(200_000));
    assertThat(message.properties().getHeaders()).containsEntry("version", 2);
    assertThat(message.properties().getContentEncoding()).isEqualTo("identity");
    assertThat(message.properties().getMessageId())
        .isNotEqualTo(messages.codec().build(11, MessageKind.OK, 0).properties().getMessageId());
    assertThat(messages.codec().identify(message.properties(), message.body())).isEqualTo(10);
    assertThat(stack.management().get("vhosts")).hasSize(vhosts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          sh, -c, 'echo no module; exit 3' | 60s   | (?s).*exited with code 3.*no module
          sh, -c, 'sleep 60'               | 200ms | .*did not end within 200ms.*
          sh, -c, 'true'                   | 60s   | .*published nothing.*
          JAVA, two                        | 60s   | .*2 messages with the id.*"events".*"audit".*
          JAVA, order, another             | 60s   | .*the id \\S+ cannot be found.*
          """)
  void saysWhatIsWrongWithAProducer(String command, String limit, String error, Stack stack) {
    assertThatThrownBy(() -> sample(stack, command, limit))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("orders: messages.sample: ")
        .hasMessageMatching(error);
  }

  @Test
  void theMessagesOfAnOrderedSubjectCarryTheirKey(Stack stack) throws Exception {
    Subject subject = Subjects.with("order: {keys: 4}\nmessages: {body: '${key} ${id}'}");

    var codec = RunMessages.of(subject, stack, 1, home.resolve("sample.log")).codec();

    assertThat(codec.build(7, MessageKind.OK, 0).body())
        .asString()
        .startsWith(codec.fields().keyOf(7).orElseThrow() + " ");
  }
}
