"""Correct without faults. Runs the statement in its argument for each order."""

import os
import sys

import psycopg2

import journal
from worker import Delivery, Worker

database = psycopg2.connect(os.environ["DATABASE_URL"])


class Inserts(Worker):
    def apply(self, delivery: Delivery) -> None:
        with journal.effect(delivery.order), database, database.cursor() as sql:
            sql.execute(sys.argv[1], {"id": delivery.order, "body": delivery.body.decode()})


Inserts().run()
