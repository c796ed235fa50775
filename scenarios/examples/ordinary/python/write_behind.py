"""Acks at once, and ships in batches. Its options say when it flushes a batch."""

import argparse
import math
import time

import effects
from worker import Delivery, Worker

parser = argparse.ArgumentParser()
parser.add_argument("--seconds", type=float, default=math.inf)
parser.add_argument("--count", type=int, default=math.inf)
parser.add_argument("--at-stop", action="store_true")
options = parser.parse_args()


class WriteBehind(Worker):
    def __init__(self) -> None:
        self.batch: list[str] = []
        self.flushed = time.monotonic()

    def apply(self, delivery: Delivery) -> None:
        self.batch.append(delivery.order)

    def tick(self) -> None:
        if len(self.batch) >= options.count or time.monotonic() - self.flushed >= options.seconds:
            self.flush()

    def flush(self) -> None:
        while self.batch:
            effects.ship(self.batch.pop(0))
        self.flushed = time.monotonic()


service = WriteBehind()
service.run()
if options.at_stop:
    time.sleep(0.5)  # Other shutdown hooks run first, with the broker connection already closed.
    service.flush()
