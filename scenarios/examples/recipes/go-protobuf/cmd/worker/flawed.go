package main

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/shipping/orderpb"
)

// shipIfAbsent is flawed: two workers with the same order can both find no shipment.
func shipIfAbsent(ctx context.Context, db *pgxpool.Pool, order *orderpb.OrderPlaced) error {
	var shipped bool
	err := db.QueryRow(ctx, "SELECT count(*) > 0 FROM shipments WHERE order_id = $1",
		order.GetOrderId()).Scan(&shipped)
	if err != nil || shipped {
		return err
	}
	_, err = db.Exec(ctx, "INSERT INTO shipments (order_id, sku, quantity) VALUES ($1, $2, $3)",
		order.GetOrderId(), order.GetSku(), order.GetQuantity())
	return err
}
