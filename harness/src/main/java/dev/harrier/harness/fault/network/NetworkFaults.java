package dev.harrier.harness.fault.network;

import dev.harrier.harness.input.Plugin;
import java.util.List;

/** The faults on an instance's connections. */
public final class NetworkFaults implements Plugin {
  @Override
  public List<Class<? extends Record>> records() {
    return List.of(
        SilentDrop.class,
        Stall.class,
        Reset.class,
        Outage.class,
        Flap.class,
        SlowLink.class,
        StallPublisher.class,
        WithholdConfirms.class,
        ChannelError.class,
        ConsumerTimeout.class);
  }
}
