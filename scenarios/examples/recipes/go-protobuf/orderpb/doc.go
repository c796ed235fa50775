// Package orderpb holds the shop's events. Only a change to order.proto needs protoc.
package orderpb

//go:generate protoc --go_out=. --go_opt=paths=source_relative order.proto
