"""Acks inside its transaction. A failure before the commit loses the order."""

import os
import sys

import psycopg2.pool

import journal
from worker import Delivery, Worker

pool = psycopg2.pool.SimpleConnectionPool(1, 2, os.environ["DATABASE_URL"])


class AckInTransaction(Worker):
    def handle(self, delivery: Delivery) -> None:
        acked = False
        database = pool.getconn()
        try:
            with database.cursor() as sql:
                sql.execute(
                    "INSERT INTO inbox VALUES (%s) ON CONFLICT DO NOTHING", [delivery.order]
                )
                is_new = sql.rowcount == 1
                if is_new:
                    sql.execute("INSERT INTO orders (reference) VALUES (%s)", [delivery.order])
                self.channel.basic_ack(delivery.tag)
                acked = True
            if is_new:
                with journal.effect(delivery.order):
                    database.commit()
        except psycopg2.Error as error:
            print("cannot take", delivery.order, repr(error), file=sys.stderr)
            if not acked:
                self.channel.basic_nack(delivery.tag)
        finally:
            # The pool rolls back an open transaction, and drops a broken connection.
            pool.putconn(database)


AckInTransaction().run()
