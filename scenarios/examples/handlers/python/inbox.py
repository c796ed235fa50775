"""Correct. The inbox row and the order commit together, and the ack comes after the commit."""

import logging
import os

import psycopg
from psycopg import sql
from psycopg_pool import ConnectionPool

from worker import Delivery, Worker

TABLE = sql.Identifier(os.environ.get("TABLE", "orders"))
INSERT = sql.SQL("INSERT INTO {} (reference) VALUES (%s)").format(TABLE)


class Inbox(Worker):
    def handle(self, delivery: Delivery) -> None:
        reference = delivery.properties.message_id
        try:
            with pool.connection() as database:
                added = database.execute(
                    "INSERT INTO inbox VALUES (%s) ON CONFLICT DO NOTHING", [reference]
                )
                if added.rowcount == 1:
                    database.execute(INSERT, [reference])
        except psycopg.Error:
            logging.exception("cannot take %s", reference)
            self.channel.basic_nack(delivery.tag)
        else:
            self.channel.basic_ack(delivery.tag)


with ConnectionPool(os.environ["DATABASE_URL"], min_size=1) as pool:
    Inbox().run()
