// Send announces the order whose id is its argument.
package main

import (
	"log"
	"os"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"example.com/shipping/orderpb"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: send ORDER-ID")
	}
	if err := send(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func send(id string) error {
	body, err := proto.Marshal(&orderpb.OrderPlaced{
		OrderId:  id,
		Sku:      "kettle",
		Quantity: 2,
		PlacedAt: timestamppb.Now(),
	})
	if err != nil {
		return err
	}
	broker, err := amqp.Dial(os.Getenv("AMQP_URL"))
	if err != nil {
		return err
	}
	defer broker.Close()
	channel, err := broker.Channel()
	if err != nil {
		return err
	}
	if _, err := channel.QueueDeclare("orders", true, false, false, false, nil); err != nil {
		return err
	}
	return channel.Publish("", "orders", false, false, amqp.Publishing{
		ContentType:  "application/x-protobuf",
		Type:         "shop.OrderPlaced",
		DeliveryMode: amqp.Persistent,
		Timestamp:    time.Now(),
		Body:         body,
	})
}
