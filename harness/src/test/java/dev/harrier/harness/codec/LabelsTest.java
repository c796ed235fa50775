package dev.harrier.harness.codec;

import static dev.harrier.harness.codec.Conversation.LABELS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabelsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          seen:100000001                              | seen:ID
          /orders/100000001,100000002,100000003       | /orders/ID
          lock:{100000001}:7                          | lock:{ID}:*
          job:9f8b7c6d-abcd-4bcd-abcd-0123456789ab    | job:*
          rate:2027-01-04T15:10:05.123Z               | rate:*
          user:ann.lee+x@example.com:cart             | user:*:cart
          /blobs/d41d8cd98f00b204e9800998ecf8427e     | /blobs/*
          session_V1StGXR8_Z5jdHi6B-myT               | session_*
          /v1/s3/oauth2/token                         | /v1/s3/oauth2/token
          processedOrderMessages:100000001            | processedOrderMessages:ID
          ORDERS_processed_messages                   | ORDERS_processed_messages
          price$:a\\b                                 | price$:a\\b
          """)
  void masksWhatMayDifferBetweenMessages(String name, String masked) {
    assertThat(LABELS.mask(name)).isEqualTo(masked);
  }

  @Test
  void randomValuesOfOneKindAllGetTheSameMask() {
    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      UUID uuid = new UUID(random.nextLong(), random.nextLong());
      String hash = HexFormat.of().toHexDigits(random.nextInt());
      StringBuilder binary = new StringBuilder();
      random.ints(16, 0, 256).forEach(next -> binary.append((char) next));

      assertThat(LABELS.mask("job:" + uuid)).isEqualTo("job:*");
      assertThat(LABELS.mask("job:" + hash)).isEqualTo("job:*");
      assertThat(LABELS.mask("job:" + random.nextInt(1 << 26))).isEqualTo("job:*");
      assertThat(LABELS.mask("job:" + binary)).isEqualTo("job:*");
    }
  }

  @Test
  void aLongNameIsShortened() {
    assertThat(LABELS.mask("part:".repeat(10_000))).hasSize(Labels.LONGEST).endsWith("...");
  }
}
