package com.example.stock;

import org.springframework.data.repository.CrudRepository;

interface StockMovements extends CrudRepository<StockMovement, Long> {}
