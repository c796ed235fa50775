package dev.harrier.examples;

import dev.harrier.harness.effect.EffectSource;
import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.input.Plugin;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.SqlSpace;
import dev.harrier.harness.stack.StoreSpace;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.stack.store.mongodb.MongoSpace;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A recipe's own effect source, which also copies the service's {@code shipments} just before the
 * run's database is dropped. The copy is made with the store's plain client, so it owes nothing to
 * the source, the ledger or the judge.
 */
record CopiedShipments(EffectSpec of) implements EffectSpec {
  private static final AtomicReference<List<String>> LAST = new AtomicReference<>(List.of());

  /** Lets a subject file name this source. */
  public static final class Registration implements Plugin {
    @Override
    public List<Class<? extends Record>> records() {
      return List.of(CopiedShipments.class);
    }
  }

  /** The order of each shipment of the last run. It can be taken once. */
  static List<String> take() {
    return LAST.getAndSet(List.of());
  }

  @Override
  public List<Store> stores() {
    return of.stores();
  }

  @Override
  public EffectSource open(Context context) throws IOException {
    EffectSource source = of.open(context);
    InvocationHandler copyOnClose =
        (proxy, method, arguments) -> {
          if (method.getName().equals("close")) {
            LAST.set(shipments(context.sandbox()));
          }
          try {
            return method.invoke(source, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        };
    return (EffectSource)
        Proxy.newProxyInstance(
            EffectSource.class.getClassLoader(), new Class<?>[] {EffectSource.class}, copyOnClose);
  }

  private static List<String> shipments(Sandbox sandbox) throws SQLException {
    List<String> orders = new ArrayList<>();
    for (StoreSpace space : sandbox.spaces().values()) {
      if (space instanceof RedisSpace redis) {
        try (var client = redis.connect()) {
          orders.addAll(client.lrange("shipments", 0, -1));
        }
      } else if (space instanceof MongoSpace mongo) {
        try (var client = mongo.connect()) {
          var shipments = client.getDatabase(mongo.database()).getCollection("shipments");
          shipments.find().map(each -> each.getString("orderId")).into(orders);
        }
      } else if (space instanceof SqlSpace sql) {
        try (var connection = sql.connect();
            ResultSet rows = connection.createStatement().executeQuery("SELECT * FROM shipments")) {
          while (rows.next()) {
            orders.add(rows.getString("order_id"));
          }
        }
      }
    }
    return orders;
  }
}
