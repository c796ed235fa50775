"""Declares its queue at each start, with the habit that its argument names.

Only `redeclare` is safe when an instance is replaced while orders wait or arrive.
"""

import sys

from worker import QUEUE, Worker

HABIT = sys.argv[1]


class Declares(Worker):
    def prepare(self) -> None:
        if HABIT == "delete":
            self.channel.queue_delete(QUEUE)
        self.channel.exchange_declare("sales", "topic", durable=True)
        self.channel.queue_declare(QUEUE, durable=True, auto_delete=HABIT == "auto-delete")
        self.channel.queue_bind(QUEUE, "sales", "order.placed")
        if HABIT == "purge":
            self.channel.queue_purge(QUEUE)

    def leave(self) -> None:
        if HABIT == "unbind":
            self.channel.queue_unbind(QUEUE, "sales", "order.placed")
        if HABIT == "delete-exchange":
            self.channel.exchange_delete("sales")


Declares().run()
