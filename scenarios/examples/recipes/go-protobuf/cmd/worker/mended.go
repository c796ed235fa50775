package main

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/shipping/orderpb"
)

// shipOnce commits the shipment with a row in the inbox, whose key makes a second worker wait.
func shipOnce(ctx context.Context, db *pgxpool.Pool, order *orderpb.OrderPlaced) error {
	return pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		added, err := tx.Exec(ctx, "INSERT INTO inbox VALUES ($1) ON CONFLICT DO NOTHING",
			order.GetOrderId())
		if err != nil || added.RowsAffected() == 0 {
			return err
		}
		_, err = tx.Exec(ctx, "INSERT INTO shipments (order_id, sku, quantity) VALUES ($1, $2, $3)",
			order.GetOrderId(), order.GetSku(), order.GetQuantity())
		return err
	})
}
