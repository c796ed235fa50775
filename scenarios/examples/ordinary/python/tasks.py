"""A Celery task with no guard against repeats. Celery acks before the task, unless told not to."""

import os

from celery import Celery

import effects

app = Celery("tasks", broker=os.environ["AMQP_URL"])
app.conf.update(
    task_acks_late="ACKS_LATE" in os.environ,
    # RabbitMQ 4.3 refuses a transient queue that is not exclusive.
    control_queue_exclusive=True,
    event_queue_exclusive=True,
)


@app.task
def ship(order: str) -> None:
    effects.work()
    effects.ship(order)
