package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.GetResponse;

/** Asks for one message at a time, and sleeps for half a second whenever there is none. */
public final class Polls {

  private Polls() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Channel channel = Env.factory().newConnection().createChannel();
    while (channel.isOpen()) {
      GetResponse got = channel.basicGet(Env.queue(), false);
      if (got == null) {
        Thread.sleep(500);
      } else {
        Plain.handler(work)
            .handle(channel, new Delivery(got.getEnvelope(), got.getProps(), got.getBody()));
      }
    }
  }
}
