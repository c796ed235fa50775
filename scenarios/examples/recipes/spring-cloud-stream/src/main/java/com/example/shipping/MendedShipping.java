package com.example.shipping;

import org.springframework.context.annotation.Profile;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The shipment commits with a row in the inbox, which an order that comes again finds. */
@Service
@Profile("!flawed")
class MendedShipping implements Shipping {
  private final JdbcTemplate jdbc;

  MendedShipping(JdbcTemplate jdbc) {
    this.jdbc = jdbc;
  }

  @Override
  @Transactional
  public void ship(OrderPlaced order) {
    String id = order.orderId().toString();
    if (jdbc.update("INSERT IGNORE INTO inbox VALUES (?)", id) == 0) {
      return;
    }
    jdbc.update("INSERT INTO shipments (order_id, quantity) VALUES (?, ?)", id, order.quantity());
  }
}
