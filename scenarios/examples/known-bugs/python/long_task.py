"""A Celery task that is acked late, and takes longer than the connection's heartbeat."""

import os

from celery import Celery

import effects

app = Celery("shop", broker=os.environ["AMQP_URL"])
app.conf.update(
    task_acks_late=True,
    # The default is 120 s. This lets a task of seconds stand for one of minutes.
    broker_heartbeat=1,
)


@app.task(name="shop.ship")
def ship(order: str) -> None:
    effects.work()
    effects.ship(order)
