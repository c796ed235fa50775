"""Correct. It replies once the broker has confirmed the publish."""

from flask import request

import shop

broker = shop.Publisher()


@shop.app.post("/orders")
def place() -> tuple[str, int]:
    reference = request.json["id"]
    broker.publish(reference)
    return "", 202


shop.serve()
