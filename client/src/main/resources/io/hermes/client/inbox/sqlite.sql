CREATE TABLE IF NOT EXISTS hermes_inbox (
  idempotency_key varchar(255) PRIMARY KEY,
  handled_at bigint NOT NULL
);

CREATE INDEX IF NOT EXISTS hermes_inbox_by_time ON hermes_inbox (handled_at);
