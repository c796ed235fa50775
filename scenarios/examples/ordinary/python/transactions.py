"""Correct. Acks in an AMQP transaction. Now and then it rolls back, and hands the order back."""

from worker import Delivery, Worker


class Transactions(Worker):
    def prepare(self) -> None:
        self.channel.tx_select()

    def handle(self, delivery: Delivery) -> None:
        self.channel.basic_ack(delivery.tag)
        if self.received % 10 == 0 and not delivery.redelivered:
            self.channel.tx_rollback()
            self.channel.basic_nack(delivery.tag, requeue=True)
        else:
            self.apply(delivery)
        self.channel.tx_commit()


Transactions().run()
