"""A correct consumer: it works, then acks, reconnects, and stops in good order on SIGTERM.

Each other service changes one of its habits.
"""

import json
import os
import signal
import sys
import time
from dataclasses import dataclass

import pika
import pika.exceptions
from pika.adapters.blocking_connection import BlockingChannel

import effects

QUEUE = os.environ.get("QUEUE", "orders")


def connect() -> pika.BlockingConnection:
    return pika.BlockingConnection(pika.URLParameters(os.environ["AMQP_URL"] + "?heartbeat=20"))


@dataclass(frozen=True)
class Delivery:
    tag: int
    redelivered: bool
    properties: pika.BasicProperties
    body: bytes

    @property
    def order(self) -> str:
        return str(json.loads(self.body)["id"])


class Worker:
    channel: BlockingChannel
    queue = QUEUE
    prefetch = 10
    exclusive = False
    stopping = False
    received = 0

    def prepare(self) -> None:
        """Runs on each new channel, before the subscription."""

    def handle(self, delivery: Delivery) -> None:
        effects.work()
        self.apply(delivery)
        self.channel.basic_ack(delivery.tag)

    def apply(self, delivery: Delivery) -> None:
        effects.ship(delivery.order)

    def tick(self) -> None:
        """Runs after each delivery, and ten times a second while there is none."""

    def leave(self) -> None:
        """Runs at a stop, while the channel is still open."""

    def consume(self) -> None:
        for method, properties, body in self.channel.consume(
            self.queue, exclusive=self.exclusive, inactivity_timeout=0.1
        ):
            if method and method.delivery_tag and properties and body:
                self.received += 1
                self.handle(Delivery(method.delivery_tag, method.redelivered, properties, body))
            self.tick()
            if self.stopping:
                self.channel.cancel()
                return

    def stop(self, *_: object) -> None:
        self.stopping = True

    def run(self) -> None:
        signal.signal(signal.SIGTERM, self.stop)
        while not self.stopping:
            try:
                with connect() as connection:
                    self.channel = connection.channel()
                    self.channel.basic_qos(prefetch_count=self.prefetch)
                    self.prepare()
                    self.consume()
                    if self.stopping:
                        self.leave()
                        # A quorum queue may drop the acks that a close follows at once.
                        connection.sleep(0.05)
            except pika.exceptions.AMQPError as error:
                print("connecting again after", repr(error), file=sys.stderr)
                time.sleep(0.2)


if __name__ == "__main__":
    Worker().run()
