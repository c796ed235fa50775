"""Correct. The order and its outbox row commit together, and a thread publishes the row."""

import logging
import threading
import time

from flask import request

import shop

pool = shop.open_pool()
broker = shop.Publisher()


@shop.app.post("/orders")
def place() -> tuple[str, int]:
    reference = request.json["id"]
    with pool.connection() as database:
        database.execute("INSERT INTO orders (reference) VALUES (%s)", [reference])
        database.execute("INSERT INTO outbox (reference) VALUES (%s)", [reference])
    return "", 202


def relay() -> None:
    while True:
        try:
            with pool.connection() as database:
                rows = database.execute("SELECT reference FROM outbox FOR UPDATE SKIP LOCKED")
                for (reference,) in rows.fetchall():
                    broker.publish(reference)
                    database.execute("DELETE FROM outbox WHERE reference = %s", [reference])
        except Exception:
            logging.exception("the rows stay for the next round")
        time.sleep(0.1)


threading.Thread(target=relay, daemon=True).start()
shop.serve()
