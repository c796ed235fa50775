"""Loses and repeats nothing, but hands back every order once its one connection has broken."""

import os

import psycopg2

from worker import Delivery, Worker

ONCE = """
    WITH added AS (INSERT INTO inbox VALUES (%s) ON CONFLICT DO NOTHING RETURNING message_id)
    INSERT INTO orders (reference) SELECT message_id FROM added"""

database = psycopg2.connect(os.environ["DATABASE_URL"])
database.autocommit = True


class OneConnection(Worker):
    def handle(self, delivery: Delivery) -> None:
        try:
            database.cursor().execute(ONCE, [delivery.order])
        except psycopg2.Error:
            self.channel.basic_nack(delivery.tag)
        else:
            self.channel.basic_ack(delivery.tag)


OneConnection().run()
