"""Never subscribes: it polls with basic.get."""

from worker import QUEUE, Delivery, Worker


class GetLoop(Worker):
    def consume(self) -> None:
        while not self.stopping:
            method, properties, body = self.channel.basic_get(QUEUE)
            if method and method.delivery_tag and properties and body:
                self.handle(Delivery(method.delivery_tag, method.redelivered, properties, body))
            else:
                self.channel.connection.sleep(0.1)


GetLoop().run()
