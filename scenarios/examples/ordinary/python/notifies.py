"""Stores each order once, and then e-mails the customer.

With "if-new" it sends the e-mail only for an order that it has just stored, and so never after a
crash between the two. With "always" it is correct, and may send an e-mail twice.
"""

import os
import sys
import urllib.request

import psycopg2

import effects
import journal
from worker import Delivery, Worker

database = psycopg2.connect(os.environ["DATABASE_URL"])


class Notifies(Worker):
    def handle(self, delivery: Delivery) -> None:
        order = delivery.order
        with database, database.cursor() as sql:
            sql.execute("INSERT INTO seen_orders VALUES (%s) ON CONFLICT DO NOTHING", [order])
            new = sql.rowcount == 1
            if new:
                sql.execute("INSERT INTO charges (order_id) VALUES (%s)", [order])
        if new or sys.argv[1] == "always":
            effects.work()
            with journal.effect(order, idempotency_key=order):
                urllib.request.urlopen(os.environ["MAIL_URL"], order.encode(), 10).close()
        self.channel.basic_ack(delivery.tag)


Notifies().run()
