"""What the producers share: a Flask application, a pool, and one channel to the broker."""

import json
import os
import threading

import pika
from flask import Flask
from pika.adapters.blocking_connection import BlockingChannel
from psycopg_pool import ConnectionPool

app = Flask("shop")


def open_pool() -> ConnectionPool:
    return ConnectionPool(
        os.environ["DATABASE_URL"], min_size=1, check=ConnectionPool.check_connection
    )


class Publisher:
    def __init__(self, confirms: bool = True) -> None:
        self.confirms = confirms
        self.lock = threading.Lock()
        self.channel: BlockingChannel | None = None

    def publish(self, reference: str) -> None:
        with self.lock:
            channel, self.channel = self.channel or self.connect(), None
            channel.basic_publish(
                "",
                "placed",
                json.dumps({"id": reference}),
                pika.BasicProperties(message_id=reference, delivery_mode=2),
                mandatory=True,
            )
            self.channel = channel

    def connect(self) -> BlockingChannel:
        channel = pika.BlockingConnection(pika.URLParameters(os.environ["AMQP_URL"])).channel()
        if self.confirms:
            channel.confirm_delivery()
        return channel


def serve() -> None:
    app.run("127.0.0.1", int(os.environ["PORT"]))
