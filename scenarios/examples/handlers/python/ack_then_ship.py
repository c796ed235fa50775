"""Acks, and then appends to a file or calls an API. A crash in between loses the order."""

from worker import Delivery, Worker


class AckThenShip(Worker):
    def handle(self, delivery: Delivery) -> None:
        self.channel.basic_ack(delivery.tag)
        self.apply(delivery)


AckThenShip().run()
