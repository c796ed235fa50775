"""Works under a lease of 2 s, and does not ask whether it is still its own when it writes.

An order whose lease another instance holds waits in a delay queue, and then comes back.
"""

import os

import redis

from worker import Delivery, Worker

cache = redis.Redis.from_url(os.environ["REDIS_URL"])


class TrustedLease(Worker):
    def prepare(self) -> None:
        self.channel.confirm_delivery()
        self.channel.queue_declare(
            f"{self.queue}.later",
            durable=True,
            arguments={
                "x-message-ttl": 200,
                "x-dead-letter-exchange": "",
                "x-dead-letter-routing-key": self.queue,
            },
        )

    def handle(self, delivery: Delivery) -> None:
        order = delivery.order
        try:
            if not cache.set(f"lease:{order}", 1, nx=True, ex=2):
                later = f"{self.queue}.later"
                self.channel.basic_publish("", later, delivery.body, delivery.properties)
            elif not cache.exists(f"done:{order}"):
                transaction = cache.pipeline()
                transaction.rpush("effects", order)
                transaction.set(f"done:{order}", 1)
                transaction.execute()
        except redis.RedisError:
            self.channel.basic_nack(delivery.tag)
        else:
            self.channel.basic_ack(delivery.tag)


TrustedLease().run()
