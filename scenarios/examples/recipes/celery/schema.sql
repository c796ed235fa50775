CREATE TABLE inbox (order_id uuid PRIMARY KEY);

CREATE TABLE shipments (
    id       bigserial PRIMARY KEY,
    order_id uuid NOT NULL,
    quantity int  NOT NULL
);
