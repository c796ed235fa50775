"""Ends after 25 orders: in good order, or with `--crash` between its work and its ack."""

import os
import sys

from worker import Delivery, Worker


class ShortLived(Worker):
    def apply(self, delivery: Delivery) -> None:
        super().apply(delivery)
        if self.received == 25:
            if "--crash" in sys.argv:
                os._exit(1)
            self.stop()


ShortLived().run()
