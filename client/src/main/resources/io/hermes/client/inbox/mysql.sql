CREATE TABLE IF NOT EXISTS hermes_inbox (
  idempotency_key varchar(255) PRIMARY KEY,
  handled_at bigint NOT NULL,
  INDEX hermes_inbox_by_time (handled_at)
) ENGINE InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
