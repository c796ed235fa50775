"""Correct. Stores each order and acks it. A poller ships what is stored every 15 s."""

import os
import time

import psycopg2

import effects
from worker import Delivery, Worker

POLL_SECONDS = 15
database = psycopg2.connect(os.environ["DATABASE_URL"])


class Outbox(Worker):
    polled = time.monotonic()

    def apply(self, delivery: Delivery) -> None:
        with database, database.cursor() as sql:
            sql.execute("INSERT INTO outbox VALUES (%s) ON CONFLICT DO NOTHING", [delivery.order])

    def tick(self) -> None:
        if time.monotonic() - self.polled >= POLL_SECONDS:
            self.polled = time.monotonic()
            with database, database.cursor() as sql:
                sql.execute("DELETE FROM outbox RETURNING order_id")
                for (order,) in sql.fetchall():
                    effects.ship(order)


Outbox().run()
