package com.example.stock;

/** An ordinary transactional service, which knows nothing of messages. */
interface Stock {
  void take(Order order);
}
