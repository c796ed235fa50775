"""Marks an order as seen and then ships it, under a key in which its id does not show."""

import hashlib
import os
import string

import redis

from worker import Delivery, Worker

cache = redis.Redis.from_url(os.environ["REDIS_URL"])


class DigestKey(Worker):
    def handle(self, delivery: Delivery) -> None:
        digest = hashlib.sha256(delivery.order.encode()).digest()
        key = "".join(string.ascii_lowercase[byte % 26] for byte in digest[:10])
        if cache.set(f"seen:{key}", 1, nx=True):
            cache.rpush("effects", delivery.order)
        self.channel.basic_ack(delivery.tag)


DigestKey().run()
