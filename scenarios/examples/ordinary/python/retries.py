"""Correct. Hands every tenth order back once, and the topology brings it back after a delay."""

import sys

from worker import Delivery, Worker


class Retries(Worker):
    def handle(self, delivery: Delivery) -> None:
        retried = delivery.redelivered or "x-death" in (delivery.properties.headers or {})
        if self.received % 10 == 0 and not retried:
            self.channel.basic_nack(delivery.tag, requeue="--requeue" in sys.argv)
        else:
            super().handle(delivery)


Retries().run()
