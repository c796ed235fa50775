"""Correct. Subscribes to a settings broadcast, warms up, and only then declares its work queue."""

import time

from worker import QUEUE, Worker


class ControlFirst(Worker):
    def prepare(self) -> None:
        self.channel.queue_declare("", exclusive=True)
        self.channel.queue_bind("", "amq.fanout")
        self.channel.basic_consume("", lambda *_: None, auto_ack=True)
        time.sleep(1.5)
        self.channel.queue_declare(QUEUE, durable=True)


ControlFirst().run()
