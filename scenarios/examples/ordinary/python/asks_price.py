"""Asks for each order's price over the broker, and reads the answer from an exclusive queue."""

import threading
import uuid

import pika

from worker import Delivery, Worker, connect

PRICING = f"pricing.{uuid.uuid4()}"
pricing_ready = threading.Event()


def answer_requests() -> None:
    """Stands in for the pricing service."""
    channel = connect().channel()
    channel.queue_declare(PRICING, exclusive=True)
    pricing_ready.set()
    for method, request, body in channel.consume(PRICING):
        assert method and method.delivery_tag and request and request.reply_to and body
        channel.basic_publish("", str(request.reply_to), body)
        channel.basic_ack(method.delivery_tag)


class AsksPrice(Worker):
    def prepare(self) -> None:
        self.requests = self.channel.connection.channel()
        self.reply_to = f"replies.{uuid.uuid4()}"
        self.requests.queue_declare(self.reply_to, exclusive=True)
        self.replies = self.requests.consume(self.reply_to, auto_ack=True)

    def handle(self, delivery: Delivery) -> None:
        request = pika.BasicProperties(reply_to=self.reply_to, correlation_id=delivery.order)
        self.requests.basic_publish("", PRICING, delivery.body, request)
        next(self.replies)
        super().handle(delivery)


threading.Thread(target=answer_requests, daemon=True).start()
pricing_ready.wait()
AsksPrice().run()
