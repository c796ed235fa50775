package dev.harrier.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.ConsumerBuilder;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.Outgoing;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.QueueSpec;
import dev.harrier.consumer.State;
import dev.harrier.fleet.control.AuditEntry;
import dev.harrier.fleet.control.AuditLog;
import dev.harrier.fleet.control.Fleet;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.launch.Stacks;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.awaitility.core.ThrowingRunnable;

/** Real consumers of the queue {@code orders}, in a sandbox of a stack that all tests share. */
final class Rig implements AutoCloseable {
  static final String TOKEN = "a-token-for-the-tests";
  static final Duration PATIENCE = Duration.ofSeconds(30);
  private static Stack shared;

  final Sandbox sandbox = stack().openSandbox();
  final String redisUrl;
  final String amqpUrl = sandbox.amqpUrl(sandbox.amqpNodes().get(0).address());
  final Fleet fleet;
  private final Map<String, Broker> brokers = new ConcurrentHashMap<>();
  private final List<Process> processes = new ArrayList<>();
  private final ExecutorService background = Executors.newCachedThreadPool();

  /** What a command printed, and its exit code. */
  record Said(int code, String text) {}

  Rig() {
    RedisSpace space = sandbox.space(RedisSpace.class);
    redisUrl = space.url(space.endpoint().address());
    fleet = new Fleet(redisUrl);
  }

  /** On another Redis than the sandbox's. */
  Rig(String redisUrl) {
    this.redisUrl = redisUrl;
    fleet = new Fleet(redisUrl);
  }

  static synchronized Stack stack() {
    if (shared == null) {
      shared =
          Stacks.start(
              StackRequest.of(Path.of("target", "stack")).withSetting("harrier.toxiproxy", "off"),
              line -> {});
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  static void eventually(ThrowingRunnable assertion) {
    await()
        .atMost(PATIENCE)
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(25))
        .untilAsserted(assertion);
  }

  Broker broker(String version) {
    return brokers.computeIfAbsent(
        version, each -> Broker.builder().uris(amqpUrl).redis(redisUrl).version(each).build());
  }

  ConsumerBuilder describe(String name, String version) {
    return broker(version).consumer(QueueSpec.quorum("orders")).instance(name);
  }

  QueueConsumer start(String name, String version) {
    return listed(describe(name, version).start(Inbox.none(), message -> {}), State.ONLINE);
  }

  /** Starts instances named as {@code v2-0}. */
  List<QueueConsumer> start(String version, int count) {
    List<QueueConsumer> started =
        IntStream.range(0, count)
            .mapToObj(
                i -> describe("v" + version + "-" + i, version).start(Inbox.none(), message -> {}))
            .toList();
    started.forEach(each -> listed(each, State.ONLINE));
    return started;
  }

  /** Starts an instance of version 1 in a process of its own, which ends with the rig. */
  Process startProcess(String name) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                ConsumerProcess.class.getName(),
                name)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder
        .environment()
        .putAll(
            Map.of(
                "CLASSPATH",
                System.getProperty("java.class.path"),
                "AMQP_URL",
                amqpUrl,
                "REDIS_URL",
                redisUrl));
    Process process = builder.start();
    processes.add(process);
    eventually(
        () ->
            assertThat(fleet.snapshot().instances())
                .anyMatch(each -> each.name().equals(name) && each.serves()));
    return process;
  }

  Set<String> presenceKeys() {
    return fleet.redis().call(jedis -> jedis.keys("harrier:presence:*"));
  }

  /** Waits until presence shows the consumer in a state. */
  QueueConsumer listed(QueueConsumer consumer, State state) {
    eventually(
        () ->
            assertThat(fleet.snapshot().instances())
                .anyMatch(
                    each ->
                        each.name().equals(consumer.instance())
                            && each.presence().state() == state));
    return consumer;
  }

  List<AuditEntry> audit(int limit) {
    return fleet.auditLog().latest(AuditLog.Filter.NONE, limit);
  }

  void publish(String id) {
    broker("1")
        .publisher(Destination.queue("orders"))
        .publish(Outgoing.of("{}").withId(id))
        .orThrow();
  }

  /** Publishes up to 200 messages a second, for a minute or until the rig closes. */
  void load() {
    background.submit(
        () -> {
          for (int i = 0; i < 12_000; i++) {
            broker("1").publisher(Destination.queue("orders")).publishAsync(Outgoing.of("{}"));
            Thread.sleep(5);
          }
          return null;
        });
  }

  /** Runs a command whose words are separated by spaces. */
  Said run(String line) {
    StringWriter text = new StringWriter();
    return new Said(execute(line, text), text.toString());
  }

  /** Runs a command that must succeed. */
  String ok(String line) {
    Said said = run(line);
    assertThat(said.code()).as(said.text()).isZero();
    return said.text();
  }

  /** Runs a command until the rig closes. */
  StringWriter spawn(String line) {
    StringWriter text = new StringWriter();
    background.execute(() -> execute(line, text));
    return text;
  }

  /** Waits for a server to print its address. */
  static String urlIn(StringWriter output) {
    eventually(() -> assertThat(output.toString()).containsPattern("http://\\S+\\R"));
    return Pattern.compile("http://[^/]+")
        .matcher(output.toString())
        .results()
        .findFirst()
        .orElseThrow()
        .group();
  }

  static HttpResponse<String> request(String url, String body, String... headers)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url)).header("Authorization", "Bearer " + TOKEN);
    for (int i = 0; i < headers.length; i += 2) {
      request.setHeader(headers[i], headers[i + 1]);
    }
    if (body != null) {
      request.POST(HttpRequest.BodyPublishers.ofString(body));
    }
    return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  private int execute(String line, StringWriter text) {
    PrintWriter out = new PrintWriter(text, true);
    return FleetMain.commandLine(Map.of("HARRIER_REDIS_URL", redisUrl, ListenOption.TOKEN, TOKEN))
        .setOut(out)
        .setErr(out)
        .execute(line.split(" "));
  }

  @Override
  public void close() throws InterruptedException {
    processes.forEach(Process::destroyForcibly);
    background.shutdownNow();
    background.awaitTermination(5, TimeUnit.SECONDS);
    brokers.values().forEach(Broker::close);
    fleet.close();
    sandbox.close();
  }
}
