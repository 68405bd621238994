CREATE TABLE IF NOT EXISTS orders (id text PRIMARY KEY, cents bigint NOT NULL);

-- It has no unique key, so only the inbox keeps an order from shipping twice.
CREATE TABLE IF NOT EXISTS shipments (order_id text NOT NULL, note text);
