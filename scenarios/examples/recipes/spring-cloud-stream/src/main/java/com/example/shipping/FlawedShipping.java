package com.example.shipping;

import org.springframework.context.annotation.Profile;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The transaction does not take in the ack, so an order that comes again is shipped again. */
@Service
@Profile("flawed")
class FlawedShipping implements Shipping {
  private final JdbcTemplate jdbc;

  FlawedShipping(JdbcTemplate jdbc) {
    this.jdbc = jdbc;
  }

  @Override
  @Transactional
  public void ship(OrderPlaced order) {
    String id = order.orderId().toString();
    jdbc.update("INSERT INTO shipments (order_id, quantity) VALUES (?, ?)", id, order.quantity());
  }
}
