package com.example.stock;

import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

interface StockLevels extends Repository<StockLevel, String> {
  @Modifying
  @Query("UPDATE StockLevel s SET s.onHand = s.onHand - :quantity WHERE s.sku = :sku")
  void take(String sku, int quantity);
}
