"""Correct. The broker refuses a second instance, which tries again until the first has gone."""

from worker import Worker


class ExclusiveConsumer(Worker):
    exclusive = True


ExclusiveConsumer().run()
