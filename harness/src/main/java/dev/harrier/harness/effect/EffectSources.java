package dev.harrier.harness.effect;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The open sources of one run, in the order of the subject file. */
public final class EffectSources implements AutoCloseable {
  private final List<EffectSource> all = new ArrayList<>();
  private final List<Function<String, List<String>>> spellings = new ArrayList<>();

  /** {@code spelling} gives the names under which the subject has each of its placeholders. */
  public void add(EffectSource source, Function<String, List<String>> spelling) {
    all.add(source);
    spellings.add(spelling);
  }

  public EffectSource get(int position) {
    return all.get(position);
  }

  /** The values that tell a process where the effects go, with the servers' own addresses. */
  public Map<String, String> placeholders() {
    return placeholders(address -> address);
  }

  /** {@code via} is asked once for each server, and gives the address at which to reach it. */
  public Map<String, String> placeholders(UnaryOperator<InetSocketAddress> via) {
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < all.size(); i++) {
      Map<String, String> own = new HashMap<>(all.get(i).placeholders());
      all.get(i)
          .httpServer()
          .ifPresent(api -> own.putAll(api.placeholders(via.apply(api.address()))));
      Function<String, List<String>> spelling = spellings.get(i);
      own.forEach((name, value) -> spelling.apply(name).forEach(each -> values.put(each, value)));
    }
    return values;
  }

  @Override
  public void close() {
    all.forEach(EffectSource::close);
  }
}
