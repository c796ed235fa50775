"""Stores each order's amount in cents. "truncates" goes through a float, and may lose a cent."""

import json
import os
import sys
from decimal import Decimal

import psycopg2

import journal
from worker import Delivery, Worker

database = psycopg2.connect(os.environ["DATABASE_URL"])


class Charges(Worker):
    def apply(self, delivery: Delivery) -> None:
        amount = json.loads(delivery.body, parse_float=Decimal)["amount"]
        cents = int(float(amount) * 100 if sys.argv[1] == "truncates" else amount * 100)
        with journal.effect(delivery.order), database, database.cursor() as sql:
            sql.execute(
                "INSERT INTO charges (order_id, cents) VALUES (%s, %s)", [delivery.order, cents]
            )
        journal.write(f"value {delivery.order} {int(amount * 100)} {cents}\n")


Charges().run()
