"""Flawed. Never clears its list of pending orders, and ships them again as it exits."""

import atexit

import effects
from worker import Delivery, Worker


class ReplaysAtStop(Worker):
    def apply(self, delivery: Delivery) -> None:
        atexit.register(effects.ship, delivery.order)
        effects.ship(delivery.order)


ReplaysAtStop().run()
