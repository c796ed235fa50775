package com.example.shipping;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;

/** Connects with the client's automatic recovery, which is on by default. */
final class Broker {
  private Broker() {}

  static Channel openChannel(int prefetch) throws Exception {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(System.getenv("AMQP_URL"));
    // The default is 5 s. This lets a handler of 1 s stand for one that takes longer than that.
    factory.setNetworkRecoveryInterval(100);
    Channel channel = factory.newConnection().createChannel();
    channel.basicQos(prefetch);
    return channel;
  }
}
