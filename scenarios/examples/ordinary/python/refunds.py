"""It takes refunds from a second queue. With FORGETS, only its first connection subscribes."""

import os

from pika import BasicProperties
from pika.adapters.blocking_connection import BlockingChannel
from pika.spec import Basic

from worker import Delivery, Worker


class Refunds(Worker):
    subscribed = False

    def prepare(self) -> None:
        if not (self.subscribed and "FORGETS" in os.environ):
            self.channel.basic_consume("refunds", self.refund)
        self.subscribed = True

    def tick(self) -> None:
        self.channel.connection.process_data_events()

    def refund(
        self, _: BlockingChannel, method: Basic.Deliver, properties: BasicProperties, body: bytes
    ) -> None:
        self.handle(Delivery(method.delivery_tag or 0, method.redelivered, properties, body))


Refunds().run()
