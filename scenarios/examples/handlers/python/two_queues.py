"""Orders are safe. Refunds, on a second queue and in another format, are acked too early."""

import json
import os

import psycopg
from pika import BasicProperties
from pika.adapters.blocking_connection import BlockingChannel
from pika.spec import Basic
from psycopg_pool import ConnectionPool

from worker import Delivery, Worker


def store(reference: str) -> None:
    with pool.connection() as database:
        added = database.execute(
            "INSERT INTO inbox VALUES (%s) ON CONFLICT DO NOTHING", [reference]
        )
        if added.rowcount == 1:
            database.execute("INSERT INTO orders (reference) VALUES (%s)", [reference])


def refund(
    channel: BlockingChannel, method: Basic.Deliver, _: BasicProperties, body: bytes
) -> None:
    channel.basic_ack(method.delivery_tag or 0)
    store(body.decode().removeprefix("refund "))


class TwoQueues(Worker):
    def prepare(self) -> None:
        self.channel.basic_consume("refunds", refund)

    def tick(self) -> None:
        self.channel.connection.process_data_events()

    def handle(self, delivery: Delivery) -> None:
        try:
            store(json.loads(delivery.body)["order"])
        except psycopg.Error:
            self.channel.basic_nack(delivery.tag)
        else:
            self.channel.basic_ack(delivery.tag)


with ConnectionPool(os.environ["DATABASE_URL"], min_size=1) as pool:
    TwoQueues().run()
