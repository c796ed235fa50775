"""Flawed. Schedules a retry of each order in 10 s, and does not cancel it on success."""

import threading

import effects
from worker import Delivery, Worker


class LateRepeat(Worker):
    def apply(self, delivery: Delivery) -> None:
        retry = threading.Timer(10, effects.ship, [delivery.order])
        retry.daemon = True
        retry.start()
        effects.ship(delivery.order)


LateRepeat().run()
