"""Correct, at least once. Publishes each order on a second connection, with confirms."""

import argparse

import pika
from pika.adapters.blocking_connection import BlockingChannel

import journal
from worker import QUEUE, Delivery, Worker, connect

parser = argparse.ArgumentParser()
parser.add_argument("--declare", metavar="TYPE", help="else another service declares the exchange")
parser.add_argument("--connection-per-message", action="store_true")
options = parser.parse_args()


def open_output() -> BlockingChannel:
    output = connect().channel()
    output.confirm_delivery()
    if options.declare:
        output.exchange_declare("shipping", options.declare, durable=True)
    return output


class Forwards(Worker):
    def prepare(self) -> None:
        self.channel.queue_declare(QUEUE, durable=True)
        self.output = open_output()

    def apply(self, delivery: Delivery) -> None:
        output = open_output() if options.connection_per_message else self.output
        properties = pika.BasicProperties(message_id=delivery.order, delivery_mode=2)
        with journal.effect(delivery.order):
            output.basic_publish("shipping", "shipped", delivery.body, properties, mandatory=True)
        if output is not self.output:
            output.connection.close()


Forwards().run()
