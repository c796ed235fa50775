"""Flawed. It publishes inside the transaction, so others can hear of an order that never was."""

from flask import request

import shop

pool = shop.open_pool()
broker = shop.Publisher()


@shop.app.post("/orders")
def place() -> tuple[str, int]:
    reference = request.json["id"]
    with pool.connection() as database:
        database.execute("INSERT INTO orders (reference) VALUES (%s)", [reference])
        broker.publish(reference)
    return "", 202


shop.serve()
