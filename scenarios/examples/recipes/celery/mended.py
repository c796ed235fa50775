"""Mended. The ack follows the commit, and a failure is retried. The inbox absorbs repeats."""

import os

import psycopg
from celery import Celery

app = Celery("shop")
app.conf.update(
    task_acks_late=True,
    task_reject_on_worker_lost=True,
    # A retry is a new message. Without confirms, the old one can be acked and the new one lost.
    broker_transport_options={"confirm_publish": True},
)


@app.task(
    name="shop.ship",
    autoretry_for=(psycopg.OperationalError,),
    retry_backoff=True,
    max_retries=None,
)
def ship(order_id: str, quantity: int) -> None:
    with psycopg.connect(os.environ["DATABASE_URL"]) as database:
        added = database.execute("INSERT INTO inbox VALUES (%s) ON CONFLICT DO NOTHING", [order_id])
        if added.rowcount == 1:
            database.execute(
                "INSERT INTO shipments (order_id, quantity) VALUES (%s, %s)", [order_id, quantity]
            )
