"""Reads a stream, which keeps what was consumed. With `--skip` it drops every tenth order."""

import sys

from worker import QUEUE, Delivery, Worker


class ReadsStream(Worker):
    def prepare(self) -> None:
        self.channel.queue_declare(QUEUE, durable=True, arguments={"x-queue-type": "stream"})

    def apply(self, delivery: Delivery) -> None:
        if "--skip" not in sys.argv or self.received % 10 != 5:
            super().apply(delivery)


ReadsStream().run()
