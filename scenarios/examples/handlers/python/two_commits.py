"""Commits the inbox row, and then the order. A failure between the two commits loses the order."""

import asyncio
import json
import logging
import os
import signal

import aio_pika
import psycopg
from aio_pika.abc import AbstractIncomingMessage
from psycopg_pool import AsyncConnectionPool

pool = AsyncConnectionPool(os.environ["DATABASE_URL"], min_size=2, open=False)
running: set[asyncio.Task[None]] = set()


async def is_new(reference: str) -> bool:
    async with pool.connection() as database:
        added = await database.execute(
            "INSERT INTO inbox VALUES (%s) ON CONFLICT DO NOTHING", [reference]
        )
        return added.rowcount == 1


async def save(reference: str) -> None:
    async with pool.connection() as database:
        await database.execute("INSERT INTO orders (reference) VALUES (%s)", [reference])


async def handle(message: AbstractIncomingMessage) -> None:
    reference = json.loads(message.body)["order"]["reference"]
    try:
        if await is_new(reference):
            await save(reference)
    except psycopg.Error:
        logging.exception("cannot take %s", reference)
        await message.nack()
    else:
        await message.ack()


async def start(message: AbstractIncomingMessage) -> None:
    """Gives the order a task of its own, which the loss of the channel does not cancel."""
    task = asyncio.create_task(handle(message))
    running.add(task)
    task.add_done_callback(running.discard)


async def main() -> None:
    stopping = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    url = os.environ["AMQP_URL"] + "?reconnect_interval=0.2"
    async with pool, await aio_pika.connect_robust(url) as connection:
        channel = await connection.channel()
        await channel.set_qos(prefetch_count=4)
        queue = await channel.get_queue(os.environ["QUEUE"])
        tag = await queue.consume(start)
        await stopping.wait()
        await queue.cancel(tag)
        while running:
            await asyncio.wait(running)


asyncio.run(main())
