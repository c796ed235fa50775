package dev.harrier.harness.wire.login;

import static java.util.Objects.requireNonNull;

import dev.harrier.harness.wire.Pipe;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** The stores whose logins the relay can rewrite. */
public final class StoreLogins {
  private static final Map<String, Function<Login, Consumer<Pipe>>> BY_STORE =
      Map.of("postgres", StoreLogins::postgres, "redis", StoreLogins::redis);

  private StoreLogins() {}

  public static boolean supports(String store) {
    return BY_STORE.containsKey(store);
  }

  /** What to do to each new connection to a store that is supported. */
  public static Consumer<Pipe> of(String store, Login login) {
    return requireNonNull(BY_STORE.get(store)).apply(login);
  }

  private static Consumer<Pipe> postgres(Login login) {
    Map<List<String>, byte[]> keys = new HashMap<>();
    return pipe -> pipe.filterToServer(new PostgresLogin(login, keys));
  }

  private static Consumer<Pipe> redis(Login login) {
    return pipe -> pipe.filterToServer(new RedisLogin(login));
  }
}
