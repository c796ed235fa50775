package dev.harrier.consumer.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostLookupTest {
  private static final InetAddress[] LOOPBACK = {InetAddress.getLoopbackAddress()};

  @TempDir Path folder;

  @Test
  void eachSecondOfTheJvmsCacheTimeAsksUnderAnotherSpelling() throws IOException {
    Set<String> asked = new HashSet<>();
    AtomicLong second = new AtomicLong(-20);
    HostLookup lookup =
        new HostLookup(
            folder.resolve("none"),
            name -> {
              asked.add(name);
              return LOOPBACK;
            },
            second::get);

    for (int i = 0; i < 32; i++, second.incrementAndGet()) {
      lookup.find("my_Mq-1.a");
      lookup.find("my_Mq-1.a");
    }

    assertThat(asked).hasSize(32).allMatch("my_mq-1.a"::equalsIgnoreCase);
  }

  @Test
  void aResolverThatKnowsOnlyTheWrittenNameStillAnswers() throws IOException {
    HostLookup lookup =
        new HostLookup(
            folder.resolve("none"),
            name -> {
              if (name.equals("broker")) {
                return LOOPBACK;
              }
              throw new UnknownHostException(name);
            },
            () -> 5);

    assertThat(lookup.find("broker")).containsExactly(LOOPBACK);
    assertThatThrownBy(() -> lookup.find("other")).hasMessage("other");
  }

  @Test
  void theHostsFileComesBeforeDnsAndItsIpv4AddressesFirst() throws IOException {
    Path hosts =
        Files.writeString(
            folder.resolve("hosts"),
            """
            ::1 broker
            # 127.0.0.3 broker

            127.0.0.4 broker2 # broker
              127.0.0.2\tother BROKER
            """);

    assertThat(new HostLookup(hosts, InetAddress::getAllByName, () -> 5).find("broker"))
        .map(InetAddress::getHostAddress)
        .containsExactly("127.0.0.2", "0:0:0:0:0:0:0:1");
  }
}
