"""Has two work queues. The first stage passes each order on, and the second ships it."""

import threading

from worker import QUEUE, Worker, connect

PACKED = QUEUE + ".packed"


def pack() -> None:
    channel = connect().channel()
    channel.basic_qos(prefetch_count=10)
    channel.confirm_delivery()
    channel.queue_declare(PACKED, durable=True)
    for method, properties, body in channel.consume(QUEUE):
        assert method and method.delivery_tag and body
        channel.basic_publish("", PACKED, body, properties, mandatory=True)
        channel.basic_ack(method.delivery_tag)


class Ships(Worker):
    queue = PACKED

    def prepare(self) -> None:
        self.channel.queue_declare(PACKED, durable=True)


threading.Thread(target=pack, daemon=True).start()
Ships().run()
