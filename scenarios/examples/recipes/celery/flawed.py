"""Flawed. By default Celery acks a task before it runs it, and never tries a failed one again."""

import os

import psycopg
from celery import Celery

app = Celery("shop")


@app.task(name="shop.ship")
def ship(order_id: str, quantity: int) -> None:
    with psycopg.connect(os.environ["DATABASE_URL"]) as database:
        added = database.execute("INSERT INTO inbox VALUES (%s) ON CONFLICT DO NOTHING", [order_id])
        if added.rowcount == 1:
            database.execute(
                "INSERT INTO shipments (order_id, quantity) VALUES (%s, %s)", [order_id, quantity]
            )
