package dev.harrier.consumer;

class PostgresOutboxIT extends OutboxContract {
  PostgresOutboxIT() {
    super(OutboxDatabase.POSTGRESQL);
  }
}
