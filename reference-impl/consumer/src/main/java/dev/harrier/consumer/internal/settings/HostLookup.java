package dev.harrier.consumer.internal.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds where a host name points now. Thread-safe.
 *
 * <p>The JVM keeps an answer for 30 s, which would delay a failover by as much, and the setting for
 * that is the whole application's. But the JVM's cache tells upper case from lower case and DNS
 * does not, so each second's lookups use another spelling of the name. Some resolvers do match the
 * hosts file by case, and would pass a respelled name on to DNS, so that file is read here first.
 */
public final class HostLookup {
  /** Enough for no spelling to come round again while the JVM still has its answer. */
  private static final int SPELLINGS = 256;

  private static final Pattern NUMERIC = Pattern.compile("[\\d.]+|.*:.*");

  /** {@link InetAddress#getAllByName}, with the JVM's cache. */
  interface Resolver {
    InetAddress[] resolve(String name) throws UnknownHostException;
  }

  private final Path hostsFile;
  private final Resolver resolver;
  private final LongSupplier seconds;

  HostLookup(Path hostsFile, Resolver resolver, LongSupplier seconds) {
    this.hostsFile = hostsFile;
    this.resolver = resolver;
    this.seconds = seconds;
  }

  /** At least one address, with those of the JVM's preferred family first. */
  public static List<InetAddress> addressesOf(String host) throws UnknownHostException {
    return new HostLookup(
            Path.of(System.getProperty("jdk.net.hosts.file", "/etc/hosts")),
            InetAddress::getAllByName,
            () -> NANOSECONDS.toSeconds(System.nanoTime()))
        .find(host);
  }

  List<InetAddress> find(String host) throws UnknownHostException {
    if (!NUMERIC.matcher(host).matches()) {
      try {
        List<InetAddress> listed = listedAddressesOf(host);
        return listed.isEmpty() ? List.of(resolver.resolve(respelled(host))) : listed;
      } catch (UnknownHostException e) {
        // The resolver may know the name only as it was written, or the JVM may still remember it.
      }
    }
    return List.of(resolver.resolve(host));
  }

  /** The bits of the present second choose which letters are in upper case. */
  private String respelled(String host) {
    int bits = Math.floorMod(seconds.getAsLong(), SPELLINGS);
    char[] name = host.toCharArray();
    for (int i = 0; i < name.length; i++) {
      if (Character.isLetter(name[i])) {
        name[i] = bits % 2 == 1 ? Character.toUpperCase(name[i]) : Character.toLowerCase(name[i]);
        bits /= 2;
      }
    }
    return new String(name);
  }

  private List<InetAddress> listedAddressesOf(String host) throws UnknownHostException {
    List<InetAddress> found = new ArrayList<>();
    for (String literal : listedLiteralsOf(host)) {
      found.addAll(List.of(resolver.resolve(literal)));
    }
    boolean ipv6First = Boolean.getBoolean("java.net.preferIPv6Addresses");
    found.sort(Comparator.comparing(address -> (address instanceof Inet6Address) != ipv6First));
    return found;
  }

  private List<String> listedLiteralsOf(String host) {
    try (Stream<String> lines = Files.lines(hostsFile, ISO_8859_1)) {
      return lines
          .map(line -> line.split("#", 2)[0].strip().split("\\s+", -1))
          .filter(words -> Stream.of(words).skip(1).anyMatch(host::equalsIgnoreCase))
          .map(words -> words[0])
          .filter(NUMERIC.asMatchPredicate())
          .toList();
    } catch (IOException | UncheckedIOException noHostsFile) {
      return List.of();
    }
  }
}
