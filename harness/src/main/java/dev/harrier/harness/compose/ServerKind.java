package dev.harrier.harness.compose;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The servers that Harrier starts, and how each shows in a Compose file. */
enum ServerKind {
  AMQP(5672, "rabbit-?mq|lavinmq", "amqps?|pyamqps?|rabbitmqs?|librabbitmq", "RABBIT|AMQP|^RMQ"),
  REDIS(6379, "redis(-stack(-server)?)?|valkey|keydb", "rediss?|valkeys?", "REDIS|VALKEY"),
  POSTGRES(
      5432,
      "postgres(ql)?|postgis|pgvector|timescaledb(-ha)?|pgbouncer",
      "postgres(ql)?|postgis|psql|pgsql",
      "POSTGRES|PGSQL|^PG"),
  MYSQL(3306, "mysql(-server)?|mariadb|percona(-server)?", "mysql2?|mariadb", "MYSQL|MARIADB"),
  MONGODB(27017, "mongo(db)?|mongodb-community-server", "mongodb", "MONGO");

  final int usualPort;
  private final String images;
  private final String schemes;
  private final String variables;

  ServerKind(int usualPort, String images, String schemes, String variables) {
    this.usualPort = usualPort;
    this.images = images;
    this.schemes = schemes;
    this.variables = variables;
  }

  static Optional<ServerKind> ofImage(String image) {
    String name = image.replaceAll("@.*", "").replaceAll(".*/|:.*", "").toLowerCase(Locale.ROOT);
    return first(kind -> name.matches(kind.images));
  }

  /** Whether the image is a team's own build of it, as {@code shop/shop-postgresql} is. */
  boolean isBuiltAs(String image) {
    return ofImage(image.replaceFirst("^[^:@]*[-_](?=[a-z]+([:@]|$))", ""))
        .equals(Optional.of(this));
  }

  /** A scheme may have several parts, as in {@code jdbc:mysql} and {@code postgresql+asyncpg}. */
  static Optional<ServerKind> ofScheme(String scheme) {
    List<String> parts = List.of(scheme.toLowerCase(Locale.ROOT).split("[:+]", -1));
    return first(kind -> parts.stream().anyMatch(part -> part.matches(kind.schemes)));
  }

  /** The name is in capitals. */
  static Optional<ServerKind> ofVariable(String name) {
    return first(kind -> name.matches(".*(" + kind.variables + ").*"));
  }

  static Optional<ServerKind> ofPort(String port) {
    return first(kind -> port.equals(Integer.toString(kind.usualPort)));
  }

  private static Optional<ServerKind> first(Predicate<ServerKind> test) {
    return Stream.of(values()).filter(test).findFirst();
  }

  /** Its name in placeholders and under {@code addresses}. */
  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** What stands for a part in a subject file. */
  String placeholder(Part part) {
    if (this == REDIS && part == Part.USER) {
      return "default";
    }
    String key = this == AMQP && part == Part.DATABASE ? "vhost" : part.name();
    return "${" + id() + "." + key.toLowerCase(Locale.ROOT) + "}";
  }

  String hostAndPort() {
    return placeholder(Part.HOST) + ":" + placeholder(Part.PORT);
  }

  String login() {
    return placeholder(Part.USER) + ":" + placeholder(Part.PASSWORD);
  }

  /** Whether the relay can stand in for a login that is built into the service. */
  boolean takesAnyLogin() {
    return this != MYSQL && this != MONGODB;
  }
}
