"""Correct. Loads a model at its first order, and takes seconds to stop."""

import time

from worker import Delivery, Worker


class SlowEnds(Worker):
    def apply(self, delivery: Delivery) -> None:
        if self.received == 1:
            time.sleep(2)
        super().apply(delivery)


SlowEnds().run()
time.sleep(2)
