"""The work that most of these services do."""

import os
import time
import urllib.request

import journal


def work() -> None:
    time.sleep(int(os.environ.get("WORK_MILLIS", "0")) / 1000)


def ship(order: str) -> None:
    """Calls the API, which ignores a repeat. Without one, appends to a file, which does not."""
    if api := os.environ.get("API_URL"):
        request = urllib.request.Request(api, order.encode(), {"Idempotency-Key": order})
        with journal.effect(order, idempotency_key=order):
            urllib.request.urlopen(request, timeout=10).close()
    else:
        with journal.effect(order), open(os.environ["SHIPMENTS"], "a") as shipments:
            shipments.write(order + "\n")
