"""Subscribes with an empty name, which AMQP takes for the queue that the channel last declared."""

from worker import QUEUE, Worker


class UnnamedQueue(Worker):
    queue = ""

    def prepare(self) -> None:
        self.channel.queue_declare(QUEUE, durable=True)


UnnamedQueue().run()
