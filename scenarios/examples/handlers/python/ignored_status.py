"""Takes any reply for success, as requests raises no error for a 503. That charge is never made."""

import json
import os
import sys

import requests

import journal
from worker import Delivery, Worker

provider = requests.Session()


def charge(invoice: int) -> None:
    key = f"invoice-{invoice}"
    journal.write(f"begin {invoice} {key}\n")
    reply = provider.post(
        os.environ["PROVIDER_URL"] + "/charge",
        json={"invoice": invoice, "cents": 1999},
        headers={"Idempotency-Key": key},
        timeout=30,
    )
    # Only the test's journal looks at the status.
    if reply.ok:
        journal.write(f"end {invoice} {key}\n")


class IgnoredStatus(Worker):
    def handle(self, delivery: Delivery) -> None:
        try:
            charge(json.loads(delivery.body)["invoice"])
        except requests.RequestException as error:
            print("cannot charge", repr(error), file=sys.stderr)
            self.channel.basic_nack(delivery.tag)
        else:
            self.channel.basic_ack(delivery.tag)


IgnoredStatus().run()
