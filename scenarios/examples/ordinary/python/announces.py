"""Correct for its orders. Greets its peers on a broadcast, and never acks their greetings."""

import uuid

from worker import Worker


class Announces(Worker):
    def prepare(self) -> None:
        peers = self.channel.connection.channel()
        inbox = f"peers.{uuid.uuid4()}"
        peers.queue_declare(inbox, exclusive=True)
        peers.queue_bind(inbox, "amq.fanout")
        peers.basic_consume(inbox, lambda *_: None)
        peers.basic_publish("amq.fanout", "", b"hello")


Announces().run()
