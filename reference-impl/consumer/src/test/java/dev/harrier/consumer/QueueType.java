package dev.harrier.consumer;

enum QueueType {
  QUORUM,
  CLASSIC;

  QueueSpec spec(String name) {
    return this == QUORUM ? QueueSpec.quorum(name) : QueueSpec.classic(name);
  }
}
