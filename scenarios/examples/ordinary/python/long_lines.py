"""Correct. Logs each order with a document that is larger than a pipe's buffer."""

import sys

import journal
from worker import Delivery, Worker


class LongLines(Worker):
    def apply(self, delivery: Delivery) -> None:
        with journal.effect(delivery.order):
            sys.stdout.write(f"shipped {delivery.order} with the label {'=' * 70_000}\n")
            sys.stdout.flush()


LongLines().run()
