package dev.harrier.consumer;

class MysqlOutboxIT extends OutboxContract {
  MysqlOutboxIT() {
    super(OutboxDatabase.MARIADB);
  }
}
