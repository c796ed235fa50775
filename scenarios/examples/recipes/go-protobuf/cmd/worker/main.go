// Worker makes a shipment for each order. It exits when it loses the broker, and relies on its
// supervisor to start it again.
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/jackc/pgx/v5/pgxpool"
	amqp "github.com/rabbitmq/amqp091-go"
	"google.golang.org/protobuf/proto"

	"example.com/shipping/orderpb"
)

type handler func(context.Context, *pgxpool.Pool, *orderpb.OrderPlaced) error

var handlers = map[string]handler{"flawed": shipIfAbsent, "mended": shipOnce}

func main() {
	handle, known := handlers[os.Getenv("HANDLER")]
	if !known {
		log.Fatal("HANDLER must be flawed or mended")
	}
	if err := run(handle); err != nil {
		log.Fatal(err)
	}
}

func run(handle handler) error {
	stopping, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()

	db, err := pgxpool.New(stopping, os.Getenv("DATABASE_URL"))
	if err != nil {
		return err
	}
	defer db.Close()
	broker, err := amqp.Dial(os.Getenv("AMQP_URL"))
	if err != nil {
		return err
	}
	defer broker.Close()
	deliveries, err := subscribe(stopping, broker)
	if err != nil {
		return err
	}

	for delivery := range deliveries {
		if err := settle(delivery, db, handle); err != nil {
			return err
		}
	}
	if stopping.Err() == nil {
		return errors.New("lost the broker")
	}
	return nil
}

func subscribe(ctx context.Context, broker *amqp.Connection) (<-chan amqp.Delivery, error) {
	channel, err := broker.Channel()
	if err != nil {
		return nil, err
	}
	if _, err := channel.QueueDeclare("orders", true, false, false, false, nil); err != nil {
		return nil, err
	}
	if err := channel.Qos(10, 0, false); err != nil {
		return nil, err
	}
	return channel.ConsumeWithContext(ctx, "orders", "", false, false, false, false, nil)
}

func settle(delivery amqp.Delivery, db *pgxpool.Pool, handle handler) error {
	var order orderpb.OrderPlaced
	if err := proto.Unmarshal(delivery.Body, &order); err != nil {
		log.Printf("cannot read an order: %v", err)
		return delivery.Reject(false)
	}
	if err := handle(context.Background(), db, &order); err != nil {
		log.Printf("cannot ship %s: %v", order.GetOrderId(), err)
		return delivery.Nack(false, true)
	}
	return delivery.Ack(false)
}
