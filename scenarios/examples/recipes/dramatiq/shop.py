"""The connections that the actors share."""

import os

import dramatiq
from dramatiq.brokers.rabbitmq import RabbitmqBroker
from redis import Redis

broker = RabbitmqBroker(url=os.environ["AMQP_URL"], confirm_delivery=True)
dramatiq.set_broker(broker)

store = Redis.from_url(os.environ["REDIS_URL"])
