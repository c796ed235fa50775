"""Rejects every order to the dead-letter queue, and so never sends an ack."""

from worker import Delivery, Worker


class Rejects(Worker):
    def handle(self, delivery: Delivery) -> None:
        self.channel.basic_nack(delivery.tag, requeue=False)


Rejects().run()
