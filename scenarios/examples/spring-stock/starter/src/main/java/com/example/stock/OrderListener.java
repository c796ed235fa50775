package com.example.stock;

import dev.harrier.spring.HarrierListener;
import dev.harrier.spring.HarrierOutbox;
import org.springframework.stereotype.Component;

/** One transaction records the order, takes its stock and stores the event that says so. */
@Component
class OrderListener {
  private final Stock stock;
  private final HarrierOutbox outbox;

  OrderListener(Stock stock, HarrierOutbox outbox) {
    this.stock = stock;
    this.outbox = outbox;
  }

  @HarrierListener(queue = StockApplication.ORDERS, key = "payload.orderId", concurrency = "2")
  void onOrder(Order order) {
    outbox.send("shop", "stock.taken", order);
    stock.take(order);
  }
}
