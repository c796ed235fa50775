"""Gets a second copy of every order on a queue of its own, only to invalidate a cache."""

import uuid

from worker import QUEUE, Worker


class CacheListener(Worker):
    def prepare(self) -> None:
        self.channel.queue_declare(QUEUE, durable=True)
        self.channel.queue_bind(QUEUE, "amq.topic", "order.placed")
        cache = self.channel.connection.channel()
        copies = f"cache.{uuid.uuid4()}"
        cache.queue_declare(copies, exclusive=True)
        cache.queue_bind(copies, "amq.topic", "order.*")
        cache.basic_consume(copies, lambda _, copy, *rest: cache.basic_ack(copy.delivery_tag or 0))


CacheListener().run()
