"""An async Dramatiq actor with a time limit on a call. An order that fails is dead-lettered."""

import asyncio
import os

import dramatiq
from dramatiq.brokers.rabbitmq import RabbitmqBroker
from dramatiq.middleware.asyncio import AsyncIO

import effects

broker = RabbitmqBroker(url=os.environ["AMQP_URL"])
broker.add_middleware(AsyncIO())
dramatiq.set_broker(broker)


async def book_pickup(carrier: str) -> None:
    """Stands for a call to the carrier's API. One of the carriers does not answer."""
    await asyncio.sleep(60 if carrier == "unreachable" else 0)


@dramatiq.actor(max_retries=0)
async def ship(order: str, carrier: str) -> None:
    await asyncio.wait_for(book_pickup(carrier), timeout=0.2)
    await asyncio.to_thread(effects.ship, order)
