"""Subscribes in a function of its own, and leaves reconnection to aio-pika."""

import asyncio
import json
import logging
import os
import signal

import aio_pika
from aio_pika.abc import AbstractChannel, AbstractIncomingMessage

import effects

log = logging.getLogger("shipping")


async def handle(message: AbstractIncomingMessage) -> None:
    async with message.process(requeue=True):
        await asyncio.to_thread(effects.work)
        await asyncio.to_thread(effects.ship, json.loads(message.body)["id"])


async def subscribe(channel: AbstractChannel) -> None:
    await channel.set_qos(prefetch_count=2)
    queue = await channel.declare_queue("orders", durable=True)
    await queue.consume(handle)


async def main() -> None:
    stopping = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    connection = await aio_pika.connect_robust(os.environ["AMQP_URL"] + "?reconnect_interval=0.5")
    connection.reconnect_callbacks.add(lambda _: log.warning("Reconnected to the broker"))
    async with connection:
        channel = await connection.channel()
        await subscribe(channel)
        await stopping.wait()


asyncio.run(main())
