"""Marks an order as seen in Redis, and then inserts it. A failure in between loses the order."""

import json
import os
import sys

import psycopg2
import redis

from worker import Delivery, Worker

# Unlike the constructor, from_url makes a client that never sends a command twice.
cache = redis.Redis.from_url(os.environ["REDIS_URL"])


class MarkThenAct(Worker):
    database = psycopg2.connect(os.environ["DATABASE_URL"])

    def handle(self, delivery: Delivery) -> None:
        reference = json.loads(delivery.body)["id"]
        try:
            if self.database.closed:
                self.database = psycopg2.connect(os.environ["DATABASE_URL"])
            self.database.autocommit = True
            if cache.set(f"seen:{reference}", 1, nx=True):
                with self.database.cursor() as sql:
                    sql.execute("INSERT INTO orders (reference) VALUES (%s)", [reference])
        except (redis.RedisError, psycopg2.Error) as error:
            print("cannot take", reference, repr(error), file=sys.stderr)
            self.channel.basic_nack(delivery.tag)
        else:
            self.channel.basic_ack(delivery.tag)


MarkThenAct().run()
