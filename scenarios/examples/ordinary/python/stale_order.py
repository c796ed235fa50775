"""Flawed. After an error it ships the order before, so the total of shipments is still right."""

import effects
from worker import Delivery, Worker


class StaleOrder(Worker):
    def apply(self, delivery: Delivery) -> None:
        if self.received % 10:
            self.order = delivery.order
        effects.ship(self.order)


StaleOrder().run()
