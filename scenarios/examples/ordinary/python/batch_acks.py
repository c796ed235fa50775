"""Ships each order at once, and acks several with one frame."""

import effects
from worker import Delivery, Worker


class BatchAcks(Worker):
    prefetch = 50

    def prepare(self) -> None:
        self.done = self.acked = self.done_at_last_tick = 0

    def handle(self, delivery: Delivery) -> None:
        effects.work()
        self.apply(delivery)
        self.done = delivery.tag

    def tick(self) -> None:
        if self.done - self.acked >= 8 or self.done == self.done_at_last_tick:
            self.ack_all()
        self.done_at_last_tick = self.done

    def leave(self) -> None:
        self.ack_all()

    def ack_all(self) -> None:
        if self.done > self.acked:
            self.channel.basic_ack(self.done, multiple=True)
            self.acked = self.done


BatchAcks().run()
