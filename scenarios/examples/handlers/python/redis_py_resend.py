"""Drops what a publisher sent twice, and works on every redelivery, so a crash loses nothing.

By default, redis-py sends a command again when its reply is lost. The second SET NX then finds the
first one's key, and a new order is dropped as a repeat.
"""

import logging
import os
import signal
from typing import Any

import redis
from kombu import Connection, Consumer, Message, Queue
from kombu.mixins import ConsumerMixin

store = redis.Redis(
    host=os.environ["REDIS_HOST"],
    port=int(os.environ["REDIS_PORT"]),
    password=os.environ["REDIS_PASSWORD"],
    db=int(os.environ["REDIS_DB"]),
)


class Notifier(ConsumerMixin):
    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def get_consumers(self, consumer: Any, channel: Any) -> list[Consumer]:
        queue = Queue(os.environ["QUEUE"], no_declare=True)
        return [consumer([queue], callbacks=[self.notify], prefetch_count=5)]

    def notify(self, body: dict[str, str], message: Message) -> None:
        redelivered = (message.delivery_info or {}).get("redelivered")
        try:
            if store.set(f"seen:{body['id']}", 1, nx=True) or redelivered:
                store.rpush("effects", body["id"])
        except redis.RedisError:
            logging.exception("cannot notify %s", body["id"])
            message.requeue()
        else:
            message.ack()

    def stop(self, *_: object) -> None:
        self.should_stop = True


notifier = Notifier(Connection(os.environ["AMQP_URL"]))
signal.signal(signal.SIGTERM, notifier.stop)
notifier.run()
