import { Prop, Schema, SchemaFactory } from "@nestjs/mongoose";

export interface OrderPlaced {
  orderId: string;
  quantity: number;
}

@Schema({ collection: "shipments" })
export class Shipment {
  @Prop({ required: true })
  orderId!: string;

  @Prop({ required: true })
  quantity!: number;
}

/** An order that has been handled. */
@Schema({ collection: "inbox" })
export class Receipt {
  @Prop()
  _id!: string;
}

export const models = [
  { name: Shipment.name, schema: SchemaFactory.createForClass(Shipment) },
  { name: Receipt.name, schema: SchemaFactory.createForClass(Receipt) },
];
