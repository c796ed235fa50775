package dev.harrier.harness.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.github.dockerjava.api.model.Capability;
import dev.harrier.harness.process.CappedFile;
import dev.harrier.harness.process.Output;
import dev.harrier.harness.process.OutputLog;
import dev.harrier.harness.process.Port;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.SetupException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * Signals the processes of containers, in a fraction of a millisecond, which the engine's own API
 * cannot. It is a shell in a small container that sees the engine's processes, and may only signal
 * them. So it works for a user who is not root, and for an engine in a virtual machine. It sends
 * from outside a subject's container, since from inside SIGKILL and SIGSTOP do not reach process 1.
 *
 * <p>The shell connects to this JVM, which proves that containers reach its loopback. When the
 * connection ends, as it does with this JVM, the shell kills the containers that it owns.
 */
final class Signaller {
  private static final int ANSWER_MILLIS = 10_000;
  private static final int LOOK_MILLIS = 50;

  /** $1 is the script, and $2 the port. Under Podman, only /tmp can be written to. */
  private static final String CONNECT_TWICE =
      "printf '#!/bin/sh\\n%s' \"$1\" >/tmp/signaller && chmod +x /tmp/signaller || exit;"
          + " for _ in 1 2; do nc 127.0.0.1 \"$2\" -e /tmp/signaller & done; wait";

  private final AttachedContainer container;

  /** A fault's signal never waits behind anything else. */
  private final Shell signals;

  private final Shell upkeep;
  private final Set<Long> owned = new HashSet<>();

  private Signaller(AttachedContainer container, Shell signals, Shell upkeep) {
    this.container = container;
    this.signals = signals;
    this.upkeep = upkeep;
  }

  /** The request is for an image that has BusyBox. */
  static Signaller start(ContainerRequest request) throws IOException {
    String token = UUID.randomUUID().toString();
    try (ServerSocket listener = new ServerSocket();
        InputStream script = requireNonNull(Signaller.class.getResourceAsStream("signaller.sh"))) {
      listener.bind(Port.loopback(0));
      request
          .create()
          .withUser("0")
          .withEnv("TOKEN=" + token)
          .withEntrypoint("sh", "-c", CONNECT_TWICE, "harrier-signaller")
          .withCmd(
              new String(script.readAllBytes(), ISO_8859_1),
              Integer.toString(listener.getLocalPort()));
      request.host().withPidMode("host").withCapDrop(Capability.ALL).withCapAdd(Capability.KILL);
      var container = AttachedContainer.start(request, new Output(List.of(unkept(), unkept())));
      try {
        return new Signaller(
            container, accept(listener, container, token), accept(listener, container, token));
      } catch (IOException | RuntimeException e) {
        container.remove();
        throw e;
      }
    }
  }

  private static OutputLog unkept() throws IOException {
    return new OutputLog(Path.of("/dev/null"), CappedFile.LOG_LIMIT_BYTES, null, null);
  }

  private static Shell accept(ServerSocket listener, AttachedContainer container, String token)
      throws IOException {
    listener.setSoTimeout(LOOK_MILLIS);
    for (int look = 0; look < ANSWER_MILLIS / LOOK_MILLIS && !container.exit().isDone(); look++) {
      try {
        Shell shell = Shell.on(listener.accept());
        if (token.equals(shell.replies().readLine())) {
          return shell;
        }
        shell.socket().close();
      } catch (SocketTimeoutException notYet) {
        // Looks again whether the container has given up.
      }
    }
    String said = container.output().tail(1, true).strip();
    throw new SetupException(
        "The engine's containers cannot reach this machine's loopback, where Harrier listens"
            + (said.isEmpty() ? "" : " (" + said + ")")
            + ". In Docker Desktop, turn on host networking. With a rootless engine or one in"
            + " another virtual machine, run Harrier on the engine's own network, or give the"
            + " subject a command in place of its image.");
  }

  boolean isAlive() {
    try {
      upkeep.ask("ping", List.of());
      return !container.exit().isDone();
    } catch (UncheckedIOException e) {
      return false;
    }
  }

  /** Signals processes, and groups where an id is negative. Tells whether there was any. */
  boolean signal(Signal signal, Collection<Long> ids) {
    return signals.succeeds(signal.name(), ids);
  }

  boolean exists(long id) {
    return upkeep.succeeds("0", List.of(id));
  }

  ProcessTable processes() {
    return ProcessTable.parse(upkeep.ask("list", List.of()));
  }

  /** Has the container with this process 1 killed if this JVM dies. */
  synchronized void own(long pid) {
    owned.add(pid);
    upkeep.ask("own", owned);
  }

  synchronized void disown(long pid) {
    owned.remove(pid);
    upkeep.ask("own", owned);
  }

  private record Shell(Socket socket, BufferedReader replies) {
    static Shell on(Socket socket) throws IOException {
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(ANSWER_MILLIS);
      return new Shell(
          socket, new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1)));
    }

    boolean succeeds(String verb, Collection<Long> ids) {
      return !ask(verb, ids).isEmpty();
    }

    /** The lines of the answer, before the one that ends it. Ignores interruption. */
    synchronized List<String> ask(String verb, Collection<Long> ids) {
      String request = ids.stream().map(id -> " " + id).collect(joining("", verb, "\n"));
      try {
        socket.getOutputStream().write(request.getBytes(ISO_8859_1));
        List<String> lines = new ArrayList<>();
        for (String line = replies.readLine(); line != null; line = replies.readLine()) {
          if (line.equals("end of the answer")) {
            return lines;
          }
          lines.add(line);
        }
        throw new IOException("end of output");
      } catch (IOException e) {
        throw new UncheckedIOException("the container that signals the subject has died", e);
      }
    }
  }
}
