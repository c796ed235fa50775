"""Publishes one order as Celery's client does, which logs in with AMQPLAIN."""

import os
import sys

from kombu import Connection, Producer

with Connection(os.environ["AMQP_URL"]) as connection:
    Producer(connection).publish({"id": sys.argv[1]}, routing_key=os.environ["QUEUE"])
