CREATE TABLE inbox (order_id CHAR(36) PRIMARY KEY);

CREATE TABLE shipments (
    id       BIGINT AUTO_INCREMENT PRIMARY KEY,
    order_id CHAR(36) NOT NULL,
    quantity INT      NOT NULL
);
