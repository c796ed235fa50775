package com.example.stock;

import dev.harrier.spring.HarrierListener;
import org.springframework.stereotype.Component;

/** The starter records the order in the transaction that takes its stock. */
@Component
class OrderListener {
  private final Stock stock;

  OrderListener(Stock stock) {
    this.stock = stock;
  }

  @HarrierListener(queue = StockApplication.ORDERS, key = "payload.orderId", concurrency = "2")
  void onOrder(Order order) {
    stock.take(order);
  }
}
