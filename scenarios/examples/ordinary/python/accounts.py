"""Books each order to its account, on a pool of threads. With one thread it keeps their order."""

import json
import os
import random
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg2

import journal
from worker import Delivery, Worker

database = psycopg2.connect(os.environ["DATABASE_URL"])
database_lock = threading.Lock()
pool = ThreadPoolExecutor(int(sys.argv[1]))


class Accounts(Worker):
    def handle(self, delivery: Delivery) -> None:
        pool.submit(self.book, delivery)

    def book(self, delivery: Delivery) -> None:
        time.sleep(random.uniform(0, 0.005))
        order = json.loads(delivery.body)
        with database_lock, journal.effect(delivery.order), database, database.cursor() as sql:
            sql.execute("INSERT INTO charges (order_id) VALUES (%s)", [delivery.order])
            journal.write(f"turn {delivery.order} {order['account']} {order['sequence']}\n")
        self.channel.connection.add_callback_threadsafe(
            lambda: self.channel.basic_ack(delivery.tag)
        )


Accounts().run()
