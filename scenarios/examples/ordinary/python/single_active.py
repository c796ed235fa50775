"""Correct. One instance gets all orders, and the others stand by."""

from worker import QUEUE, Worker


class SingleActive(Worker):
    def prepare(self) -> None:
        arguments = {"x-queue-type": "quorum", "x-single-active-consumer": True}
        self.channel.queue_declare(QUEUE, durable=True, arguments=arguments)


SingleActive().run()
