"""What both forms share: the consumer loop, and the call to the payment provider."""

import json
import logging
import os
import signal
import threading
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass

import pika
import pika.exceptions

QUEUE = "payments.due"

log = logging.getLogger("payments")


@dataclass(frozen=True)
class Invoice:
    number: int
    cents: int


def charge(invoice: Invoice, headers: dict[str, str]) -> None:
    request = urllib.request.Request(
        os.environ["PROVIDER_URL"] + "/charges",
        data=json.dumps({"invoice": invoice.number, "cents": invoice.cents}).encode(),
        headers={"Content-Type": "application/json", **headers},
    )
    with urllib.request.urlopen(request, timeout=5):
        log.info("charged invoice %d", invoice.number)


def serve(handle: Callable[[Invoice], None]) -> None:
    """Handles invoices until SIGTERM, and connects again whenever the connection is lost."""
    logging.basicConfig(level=logging.WARNING)
    log.setLevel(logging.INFO)
    stopping = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    while not stopping.is_set():
        try:
            consume(handle, stopping)
        except (pika.exceptions.AMQPError, OSError) as error:
            log.warning("connecting again after %r", error)
            stopping.wait(1)


def consume(handle: Callable[[Invoice], None], stopping: threading.Event) -> None:
    parameters = pika.URLParameters(os.environ["AMQP_URL"])
    parameters.heartbeat = 5
    with pika.BlockingConnection(parameters) as connection:
        channel = connection.channel()
        channel.basic_qos(prefetch_count=20)
        for delivery, _, body in channel.consume(QUEUE, inactivity_timeout=0.2):
            if stopping.is_set():
                break
            if delivery is None or delivery.delivery_tag is None or body is None:
                continue
            try:
                invoice = Invoice(**json.loads(body))
            except (ValueError, TypeError):
                log.warning("not an invoice: %r", body.strip())
                channel.basic_reject(delivery.delivery_tag, requeue=False)
            else:
                handle(invoice)
                channel.basic_ack(delivery.delivery_tag)
        channel.cancel()
