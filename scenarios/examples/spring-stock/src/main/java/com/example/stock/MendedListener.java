package com.example.stock;

import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** The record of the order commits together with its effect, so a redelivery changes nothing. */
@Component
@Profile("mended")
class MendedListener {
  private final Stock stock;

  MendedListener(Stock stock) {
    this.stock = stock;
  }

  @RabbitListener(queues = StockApplication.ORDERS)
  @Transactional
  public void onOrder(Order order) {
    if (stock.markHandled(order)) {
      stock.take(order);
    }
  }
}
