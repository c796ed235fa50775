package com.example.stock;

import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/**
 * Spring acks after the commit. A crash between the two brings the order back, and its stock is
 * taken again.
 */
@Component
@Profile("naive")
class NaiveListener {
  private final Stock stock;

  NaiveListener(Stock stock) {
    this.stock = stock;
  }

  @RabbitListener(queues = StockApplication.ORDERS)
  @Transactional
  public void onOrder(Order order) {
    stock.take(order);
  }
}
