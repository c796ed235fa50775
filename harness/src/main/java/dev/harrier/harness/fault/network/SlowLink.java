package dev.harrier.harness.fault.network;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.input.Bandwidth;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Size;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.stack.Toxics;
import dev.harrier.harness.wire.amqp.BrokerLink;
import dev.harrier.harness.wire.amqp.Frame;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Slows the target's way to the broker, in each direction, for a time.
 *
 * @param jitter the most by which the latency varies either way
 * @param slice the average size of the pieces that data is cut into
 */
record SlowLink(
    Duration lasts,
    @Default("0s") Duration latency,
    @Default("0s") Duration jitter,
    @Nullable Bandwidth bandwidth,
    @Default("0B") Size slice)
    implements InstanceFault {
  private static final int KILOBYTE = 1000;

  SlowLink {
    if (bandwidth != null && bandwidth.perSecond().bytes() < KILOBYTE) {
      throw new InvalidKey("bandwidth", "must be at least 1KB/s.");
    }
    if (latency.plus(jitter).toMillis() == 0 && bandwidth == null && slice.bytes() == 0) {
      throw new IllegalArgumentException(
          "slow-link needs a latency or jitter of at least 1ms, a bandwidth or a slice.");
    }
  }

  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    BrokerLink link = target.broker();
    long kilobytes = bandwidth == null ? 0 : bandwidth.perSecond().bytes() / KILOBYTE;
    if (!link.network().shape(new Toxics(latency, jitter, kilobytes, slice.bytes()))) {
      return FaultResult.miss(
          "only Toxiproxy can slow a network, and this stack has none. \"harrier doctor\" gives"
              + " the command that installs it");
    }
    try {
      long began = injection.now();
      boolean delivered = link.awaitFrames(Frame.DELIVER, 1, lasts);
      TimedFault.sleep(lasts.minusNanos((injection.now() - began) * 1000));
      injection.expectResume(target, injection.now());
      return delivered
          ? FaultResult.hit("slowed under load", link.held())
          : FaultResult.NOTHING_IN_FLIGHT;
    } finally {
      link.network().shape(Toxics.NONE);
    }
  }
}
