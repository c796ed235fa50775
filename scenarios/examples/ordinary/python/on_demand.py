"""Correct. Watches the queue's length, and subscribes only once an order waits."""

from worker import QUEUE, Worker


class OnDemand(Worker):
    def consume(self) -> None:
        while not self.stopping:
            if self.channel.queue_declare(QUEUE, passive=True).method.message_count:
                super().consume()
            self.channel.connection.sleep(0.1)


OnDemand().run()
