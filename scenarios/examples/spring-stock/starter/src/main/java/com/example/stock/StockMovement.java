package com.example.stock;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;

@Entity
@Table(name = "stock_movements")
class StockMovement {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private Long id;

  private UUID orderId;
  private String sku;
  private int quantity;

  StockMovement() {}

  StockMovement(Order order) {
    orderId = order.orderId();
    sku = order.sku();
    quantity = order.quantity();
  }
}
