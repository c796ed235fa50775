package dev.harrier.harness.effect;

import static dev.harrier.harness.effect.Effects.idsIn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.SharedStack;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.Subjects;
import dev.harrier.harness.topology.QueueRole;
import dev.harrier.harness.topology.QueueSettings;
import dev.harrier.harness.topology.Topology;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SharedStack.class)
class QueueEffectsIT {
  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource({"'', m", "'header: order', h", "'pointer: /id', b"})
  void readsAllThatTheServicePublishedToItsExchange(String pick, String prefix, Sandbox sandbox)
      throws Exception {
    Subject subject =
        Subjects.with(
            "effects: {source: queue, queue: out, exchange: events, routing-key: 'shipped.#', "
                + pick
                + "}");
    assertThat(Topology.prepare(sandbox, subject, QueueSettings.DEFAULT).roleOf("out"))
        .isEqualTo(QueueRole.OUTPUT);
    try (EffectSource source = subject.openEffects(sandbox, scratch, List::of).get(0);
        Connection connection = sandbox.connectionFactory().newConnection()) {
      long before = source.progress();
      Channel channel = connection.createChannel();
      channel.confirmSelect();
      for (int i = 0; i <= 230; i++) {
        var properties =
            new AMQP.BasicProperties.Builder()
                .messageId("m" + i % 230)
                .headers(Map.of("order", "h" + i % 230));
        channel.basicPublish(
            "events",
            "shipped.eu",
            properties.build(),
            ("{\"id\": \"b" + i % 230 + "\"}").getBytes(UTF_8));
      }
      channel.waitForConfirmsOrDie(10_000);

      assertThat(source.progress()).isNotEqualTo(before);
      assertThat(idsIn(source))
          .hasSize(231)
          .startsWith(prefix + 0)
          .endsWith(prefix + 229, prefix + 0)
          .isEqualTo(idsIn(source));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"quorum", "classic"})
  void readsWhileTheServicePublishesNeitherRepeatNorDropAnEffect(String type, Sandbox sandbox)
      throws Exception {
    try (EffectSource source =
            Subjects.with("effects: {source: queue, queue: out}")
                .openEffects(sandbox, scratch, List::of)
                .get(0);
        Connection connection = sandbox.connectionFactory().newConnection()) {
      Channel channel = connection.createChannel();
      channel.queueDeclare("out", true, false, false, Map.of("x-queue-type", type));
      channel.confirmSelect();
      List<String> sent = IntStream.range(0, 6_000).mapToObj(String::valueOf).toList();
      for (int i = 0; i < sent.size(); i++) {
        channel.basicPublish(
            "",
            "out",
            new AMQP.BasicProperties.Builder().messageId(sent.get(i)).build(),
            new byte[0]);
        if (i >= 3_000 && i % 500 == 0) {
          assertThat(sent).startsWith(idsIn(source).toArray(String[]::new));
        }
      }
      channel.waitForConfirmsOrDie(10_000);

      assertThat(idsIn(source)).isEqualTo(sent);

      sandbox.connections().stream()
          .filter(open -> open.toString().contains("harrier-effects"))
          .forEach(sandbox::closeConnection);
      await().until(() -> sandbox.connections().size() == 1);
      assertThatThrownBy(() -> idsIn(source)).isInstanceOf(UnreadableEffects.class);
    }
  }

  @Test
  void aMissingQueueIsNotAnEmptyOne(Sandbox sandbox) throws Exception {
    try (EffectSource source =
        Subjects.with("effects: {source: queue, queue: out}")
            .openEffects(sandbox, scratch, List::of)
            .get(0)) {
      assertThat(source.progress()).isZero();
      assertThatThrownBy(() -> idsIn(source))
          .isInstanceOf(UnreadableEffects.class)
          .hasMessageContaining("NOT_FOUND");
    }
  }
}
