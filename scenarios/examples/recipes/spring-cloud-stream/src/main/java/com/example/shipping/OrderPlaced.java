package com.example.shipping;

import java.time.Instant;
import java.util.UUID;

record OrderPlaced(UUID orderId, int quantity, Instant placedAt) {}
