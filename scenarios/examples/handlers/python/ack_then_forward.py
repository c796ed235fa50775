"""Flawed. It acks a message, and then passes it on to the next service."""

from worker import Delivery, Worker


class AckThenForward(Worker):
    def prepare(self) -> None:
        self.channel.confirm_delivery()

    def handle(self, delivery: Delivery) -> None:
        self.channel.basic_ack(delivery.tag)
        self.channel.basic_publish("", "placed", delivery.body, delivery.properties, mandatory=True)


AckThenForward().run()
