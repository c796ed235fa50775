"""Correct. An asyncio service that leaves reconnection to aio-pika."""

import asyncio
import json
import os
import signal

import aio_pika
from aio_pika.abc import AbstractIncomingMessage

import effects


async def handle(message: AbstractIncomingMessage) -> None:
    async with message.process(requeue=True):
        await asyncio.to_thread(effects.work)
        await asyncio.to_thread(effects.ship, json.loads(message.body)["id"])


async def main() -> None:
    stopping = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    url = os.environ["AMQP_URL"] + "?reconnect_interval=0.2"
    async with await aio_pika.connect_robust(url) as connection:
        channel = await connection.channel()
        await channel.set_qos(prefetch_count=2)
        queue = await channel.declare_queue("orders", durable=True)
        await queue.consume(handle)
        await stopping.wait()


asyncio.run(main())
