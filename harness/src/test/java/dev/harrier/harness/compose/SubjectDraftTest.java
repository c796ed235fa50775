package dev.harrier.harness.compose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.subject.Service;
import dev.harrier.harness.subject.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubjectDraftTest {
  private static final String SERVERS =
      """
        mq: {image: "rabbitmq:4-management", container_name: shop_mq}
        postgres: {image: "docker.io/bitnami/postgresql:17"}
        maria: {image: mariadb, networks: {default: {aliases: [sql]}}}
        cache: {image: "valkey/valkey:8"}
        docs: {image: "mongo:8"}
        own: {image: "shop/shop-postgresql:14"}
        search: {image: "elasticsearch:8.1.0"}
      """;

  private Path folder;

  @BeforeEach
  void makeProject(@TempDir Path parent) throws IOException {
    folder = Files.createDirectory(parent.resolve("My Shop"));
  }

  private SubjectDraft draft(String compose) throws IOException {
    Path file = Files.writeString(folder.resolve("compose.yaml"), compose);
    return SubjectDraft.of(file, "worker", folder, Map.of("TAG", "2.4"));
  }

  /** The variables have " & " between them. */
  private SubjectDraft withVariables(String variables) throws IOException {
    Files.writeString(folder.resolve("worker.env"), variables.replace(" & ", "\n"));
    return draft("services:\n  worker: {image: orders, env_file: worker.env}\n" + SERVERS);
  }

  private Subject load(SubjectDraft draft) {
    String text = draft.text().replace("# effects: {source: log", "effects: {source: log");
    return Subject.load(Source.of("subject.yaml", text), folder);
  }

  private String envOf(SubjectDraft draft) {
    return String.join(
        " & ",
        load(draft).services().get(0).env().values().stream().map(Object::toString).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          A=amqp://guest:guest@mq:5672//                 | ${amqp.url}
          A=AMQPS://app:p@ss/w@b.example/v?heartbeat=5   | ${amqp.url}?heartbeat=5
          A=amqp://mq,amqp://shop_mq:5672/;amqp://mq     | ${amqp.url},${amqp.url};${amqp.url}
          A=pyamqp://guest@mq//                          | pyamqp://${amqp.user}:${amqp.password}@${amqp.host}:${amqp.port}/${amqp.vhost}
          A=redis://:pw@cache:6379/1                     | ${redis.url}
          A=postgresql://a:b@postgres/c?sslmode=require&x=1 | ${postgres.url}&x=1
          A=postgres://a:b@postgres/c?sslmode=require    | postgres://${postgres.user}:${postgres.password}@${postgres.host}:${postgres.port}/${postgres.database}?sslmode=disable
          A=db+mysql://a:b@sql/c                         | db+mysql://${mysql.user}:${mysql.password}@${mysql.host}:${mysql.port}/${mysql.database}
          A=mongodb://a:b@docs:1,docs2:2/c?replicaSet=r&w=1 | ${mongodb.url}&w=1
          A=mongodb+srv://a:b@cluster.example/c          | ${mongodb.url}
          A=a:b@tcp(maria:3306)/c?parseTime=true         | ${mysql.user}:${mysql.password}@tcp(${mysql.host}:${mysql.port})/${mysql.database}?parseTime=true
          A=-Dx=1 -Durl=jdbc:mariadb://maria/c -Dy=2     | -Dx=1 -Durl=${mariadb.jdbc.url} -Dy=2
          A=Host=postgres;Database=c;User Id=a;Password=b; | Host=${postgres.host};Database=${postgres.database};User Id=${postgres.user};Password=${postgres.password};Port=${postgres.port}
          A=host=postgres port=5432 dbname=c user=a password=b | host=${postgres.host} port=${postgres.port} dbname=${postgres.database} user=${postgres.user} password=${postgres.password}
          WAIT_HOSTS=mq:5672, postgres:5432              | ${amqp.host}:${amqp.port}, ${postgres.host}:${postgres.port}
          SPRING_DATASOURCE_URL=jdbc:postgresql://postgres/c & SPRING_DATASOURCE_USERNAME=postgres | ${jdbc.url} & ${postgres.user}
          DB_HOST=postgres & DB_PORT=5432 & POSTGRES_USER=postgres & DB_PASS=b & DB_NAME=postgres & DB_TYPE=postgres | ${postgres.host} & ${postgres.port} & ${postgres.user} & ${postgres.password} & ${postgres.database} & postgres
          PGHOST=10.0.0.7 & PGPORT=6432 & PGDATABASE=c   | ${postgres.host} & ${postgres.port} & ${postgres.database}
          Bus__HostName=shop_mq & Bus__VirtualHost=/ & Bus__Name=x & Bus__UserName=a | ${amqp.host} & ${amqp.vhost} & x & ${amqp.user}
          STORE_HOST=store.example & STORE_PORT=6379     | ${redis.host} & ${redis.port}
          REMOTE_POSTGRES_HOST=own                       | ${postgres.host}
          RMQ_SERVER=mq                                  | ${amqp.host}
          REDIS_ADDR=cache:6379 & REDIS_DB=3             | ${redis.host}:${redis.port} & ${redis.database}
          """)
  void anAddressOfOneOfHarriersServersBecomesPlaceholders(String variables, String mapped)
      throws IOException {
    SubjectDraft draft = withVariables(variables);

    assertThat(envOf(draft)).isEqualTo(mapped);
    assertThat(draft.remarks()).noneMatch(remark -> remark.contains("not Harrier's"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          A=https://key:hunter22@api.pay.example/v1 | A still names api.pay.example
          A=http://mq:15672/api                     | A still names mq:15672
          A=kafka-1:9092,kafka-2:9092               | A still names kafka-1:9092
          A=10.1.2.3                                | A still names 10.1.2.3
          A=orders.eu-west-1.rds.example            | A still names orders.eu-west-1.rds.example
          A=localhost                               | A still names localhost
          A=Server=erp;Password=hunter22            | A still names erp
          A={"db": {"host": "erp"}}                 | A still names erp
          A=jdbc:oracle:thin:@erp:1521/orders       | A still names erp:1521
          A=redis://cache/0 http://search           | A still names search
          EventBus=mq                               | EventBus still names mq
          REDIS_HOST=search & REDIS_PORT=6379       | REDIS_HOST still names search
          SMTP_HOST=mailer                          | SMTP_HOST may be an address
          DB_HOST_REPLICA=replica                   | DB_HOST_REPLICA may be an address
          RMQ_RPC_SERVER=rpc_server                 | RMQ_RPC_SERVER may be an address
          REDIS_HOST=own                            | REDIS_HOST still names own
          API_TOKEN=hunter22                        | API_TOKEN looks secret
          A=redis://one/0 & B=redis://two/0         | one and two are now all one server
          MONGO_HOST=docs                           | Harrier's mongodb needs its own port and login
          """)
  void anyOtherIsRemarkedOnWithoutItsPassword(String variables, String remark) throws IOException {
    SubjectDraft draft = withVariables(variables);

    assertThat(draft.remarks())
        .anyMatch(each -> each.startsWith(remark))
        .noneMatch(each -> each.contains("hunter22"));
    assertThat(draft.text()).contains("# - " + remark);
  }

  /** Without its port, the service would dial 127.0.0.1:5672, where a real broker may be. */
  @Test
  void whatNoVariableGivesIsTakenToBeBuiltIn() throws IOException {
    SubjectDraft draft =
        draft(
            """
            services:
              worker:
                image: orders
                environment: [RABBITMQ_HOST=mq]
                depends_on: {postgres: {condition: service_healthy}, search: {}}
            """
                + SERVERS);

    assertThat(load(draft).file().addresses())
        .containsOnlyKeys("amqp", "postgres")
        .extractingByKeys("amqp", "postgres")
        .map(address -> address.host() + ":" + address.port())
        .containsExactly("mq:5672", "postgres:5432");
    assertThat(draft.remarks())
        .contains(
            "No variable names postgres, so its address is taken to be built in.",
            "It depends on search, which Harrier does not start.");
  }

  @Test
  void onlyAServerThatNothingStandsForIsSaidToBeMissing() throws IOException {
    SubjectDraft draft =
        draft(
            """
            services:
              worker:
                image: orders
                environment: [POSTGRES_HOST=own, EMAIL_HOST_USER=shop]
                depends_on: [own, mq, events]
              events: {image: rabbitmq}
            """
                + SERVERS);

    assertThat(draft.remarks())
        .contains("It also depends on events, which will not answer: Harrier has one amqp.")
        .noneMatch(remark -> remark.contains(" own") || remark.contains("EMAIL_HOST_USER"));
  }

  @Test
  void readsAFileWithAnchorsVariablesAndABuildAsComposeDoes() throws IOException {
    Files.writeString(folder.resolve(".env"), "\uFEFF# local\r\nexport LEVEL='a $b'\r\nTAG=1\r\n");
    Files.writeString(folder.resolve("a.env"), "FIRST=\"two\\nlines\" # why\nORDER_QUEUE=old\n");
    Files.writeString(folder.resolve("init.sql"), "CREATE TABLE a (b int);");
    SubjectDraft draft =
        draft(
            """
            x-env: &env
              BROKER: ${BROKER:-amqp://${MQ_USER:-guest}@mq}
              ORDER_QUEUE: orders.v1
            services:
              base:
                build: {context: .}
                stop_grace_period: 1m30s
                environment: {<<: *env, DB: "postgresql://db/shop"}
              worker:
                extends: base
                command: sh -c 'wait-for db:5432 && exec run "$${HOME}"'
                entrypoint: []
                env_file: [a.env, {path: absent.env, required: false}]
                environment:
                  LEVEL:
                  VERSION: $TAG
                  RATIO: 1.10
                  FLAG: no
                  HTTP_PORT: 80
                ports: ["8080:80", 9090]
                volumes: [.:/app:ro, data:/data]
                init: true
                stop_signal: SIGINT
                secrets: [key]
              mq: {image: rabbitmq}
              db:
                image: postgres
                volumes: [{type: bind, source: ./init.sql, target: /docker-entrypoint-initdb.d/1.sql}]
            """
                .replace("\n", "\r\n"));

    Subject subject = load(draft);
    Service service = subject.services().get(0);
    assertThat(service.image()).isEqualTo("myshop-worker");
    assertThat(envOf(draft))
        .isEqualTo(
            "two\nlines & orders.v1 & ${amqp.url} & ${postgres.url} & a $b & 2.4 & 1.10 & no & ${port}");
    assertThat(service.command())
        .map(word -> word.render(name -> name))
        .containsExactly(
            "sh", "-c", "wait-for postgres.host:postgres.port && exec run \"${HOME}\"");
    assertThat(service.container().entrypoint()).isEmpty();
    assertThat(service.container().init()).isTrue();
    assertThat(service.container().volumes()).map(Object::toString).containsExactly(".:/app:ro");
    assertThat(service.stop().grace()).isEqualTo(Duration.ofSeconds(90));
    assertThat(service.stop().signal()).hasToString("SIGINT");
    assertThat(service.workQueues()).containsExactly("orders.v1");
    assertThat(subject.file().schema()).isEqualTo("init.sql");
    assertThat(subject.file().addresses()).isEmpty();
    assertThat(String.join("\n", draft.remarks()))
        .contains("docker compose build worker", "absent.env", "port 9090", "at /data", "secrets")
        .doesNotContain("not Harrier's");
  }

  @Test
  void aDraftIsRefusedUntilItHasEffects() throws IOException {
    String text = withVariables("A=amqp://mq").text();

    assertThatThrownBy(() -> Subject.load(Source.of("subject.yaml", text), folder))
        .hasMessageContaining("effects");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          just words                                              | there are no services
          services: {workers: {image: a}}                         | Did you mean "workers"
          services: {worker: {user: a}}                           | neither image nor build
          services: {worker: {image: [a]}}                        | services.worker.image: a single value
          services: {worker: {image: 'a:${TAG'}}                  | is not closed
          services: {worker: {image: a, command: "a 'b"}}         | command: a quote is not closed
          services: {worker: {extends: worker}}                   | in a circle
          services: {worker: {image: a, stop_grace_period: soon}} | such as 1m30s
          services: {worker: {environment: [PASSWORD=hunter22     | compose.yaml:1: not valid YAML
          """)
  void aMistakeIsNamed(String compose, String message) {
    assertThatThrownBy(() -> draft(compose))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter22");
  }
}
