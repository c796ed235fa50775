"""Correct. Its results go to standard output in blocks that end mid-line, its log to stderr."""

import os
import sys

import journal
from worker import Delivery, Worker

BLOCK_BYTES = 100


class TwoStreams(Worker):
    buffered = b""

    def apply(self, delivery: Delivery) -> None:
        print("received delivery", delivery.tag, file=sys.stderr, flush=True)
        with journal.effect(delivery.order):
            self.buffered += f"shipped {delivery.order}\n".encode()
        if len(self.buffered) >= BLOCK_BYTES:
            self.flush(BLOCK_BYTES)

    def leave(self) -> None:
        self.flush(len(self.buffered))

    def flush(self, size: int) -> None:
        written = os.write(sys.stdout.fileno(), self.buffered[:size])
        self.buffered = self.buffered[written:]


TwoStreams().run()
