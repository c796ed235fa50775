"""Flawed. It replies at once, and leaves the publish to a background thread."""

from concurrent.futures import ThreadPoolExecutor

from flask import request

import shop

broker = shop.Publisher()
background = ThreadPoolExecutor(1)


@shop.app.post("/orders")
def place() -> tuple[str, int]:
    reference = request.json["id"]
    background.submit(broker.publish, reference)
    return "", 202


shop.serve()
