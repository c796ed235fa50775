"""Correct. Reads a price as a Protocol Buffers varint, and rejects an order with a wrong one."""

import effects
from worker import Delivery, Worker

PRICE_CENTS = 1999


def split_varint(data: bytes) -> tuple[int, bytes]:
    length = next(index for index, byte in enumerate(data) if byte < 0x80) + 1
    value = sum((byte & 0x7F) << 7 * index for index, byte in enumerate(data[:length]))
    return value, data[length:]


class Binary(Worker):
    def handle(self, delivery: Delivery) -> None:
        cents, order = split_varint(delivery.body)
        if cents == PRICE_CENTS:
            effects.ship(order.decode())
            self.channel.basic_ack(delivery.tag)
        else:
            self.channel.basic_reject(delivery.tag, requeue=False)


Binary().run()
