"""Takes orders from an aio-pika iterator, four at a time. On SIGTERM it finishes those four."""

import asyncio
import contextlib
import json
import os
import signal

import aio_pika
from aio_pika.abc import AbstractIncomingMessage, AbstractQueue

import effects

CONCURRENCY = 4


async def handle(message: AbstractIncomingMessage) -> None:
    async with message.process(requeue=True):
        await asyncio.to_thread(effects.work)
        await asyncio.to_thread(effects.ship, json.loads(message.body)["id"])


async def dispatch(queue: AbstractQueue, handlers: set[asyncio.Task[None]]) -> None:
    async with queue.iterator() as messages:
        async for message in messages:
            handler = asyncio.create_task(handle(message))
            handlers.add(handler)
            handler.add_done_callback(handlers.discard)
            if len(handlers) >= CONCURRENCY:
                await asyncio.wait(handlers, return_when=asyncio.FIRST_COMPLETED)


async def main() -> None:
    async with await aio_pika.connect_robust(os.environ["AMQP_URL"]) as connection:
        channel = await connection.channel()
        await channel.set_qos(prefetch_count=2 * CONCURRENCY)
        queue = await channel.declare_queue("orders", durable=True)
        handlers: set[asyncio.Task[None]] = set()
        dispatcher = asyncio.create_task(dispatch(queue, handlers))
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, dispatcher.cancel)
        with contextlib.suppress(asyncio.CancelledError):
            await dispatcher
        if handlers:
            await asyncio.wait(handlers)


asyncio.run(main())
