package com.example.stock;

import org.springframework.context.annotation.Profile;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The same work without JPA, under the JDBC transaction manager. */
@Service
@Profile("jdbc")
class JdbcStock implements Stock {
  private final JdbcTemplate jdbc;

  JdbcStock(JdbcTemplate jdbc) {
    this.jdbc = jdbc;
  }

  @Override
  @Transactional
  public void take(Order order) {
    jdbc.update(
        "INSERT INTO stock_movements (order_id, sku, quantity) VALUES (?, ?, ?)",
        order.orderId(),
        order.sku(),
        order.quantity());
    jdbc.update(
        "UPDATE stock SET on_hand = on_hand - ? WHERE sku = ?", order.quantity(), order.sku());
  }
}
