package com.example.stock;

import java.util.UUID;

record Order(UUID orderId, String sku, int quantity) {}
