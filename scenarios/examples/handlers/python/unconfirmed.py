"""Flawed. It replies as soon as the publish is in the socket."""

from flask import request

import shop

broker = shop.Publisher(confirms=False)


@shop.app.post("/orders")
def place() -> tuple[str, int]:
    reference = request.json["id"]
    broker.publish(reference)
    return "", 202


shop.serve()
