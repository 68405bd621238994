secret: 'the bearer token, or `user:password`'
setup: 'Set `authorization` or `basic_auth` in its `http_config`. It sends [batches](#batches), and does not retry a 429.'
sources:
  - https://github.com/prometheus/alertmanager/blob/68fb2d5759/docs/configuration.md
provider:
  signatures:
    - algorithm: Token
      value: {header: Authorization, prefix: "Bearer "}
    - algorithm: Basic
      value: {header: Authorization, prefix: "Basic "}
  # No id: a retry, a reminder and an alert that fires again can all be the same bytes.
  type: ["alert.${payload.status}"]
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      Authorization: Bearer s3cret-for-tests
    body: '{"version":"4","groupKey":"{}:{alertname=\"Down\"}","status":"firing","alerts":[{"status":"firing","labels":{"alertname":"Down"},"startsAt":"2023-11-14T22:10:00Z","fingerprint":"c6eadffa33fcdf37"}]}'
    type: alert.firing
  - origin: Self
    secret: 'alerts:s3cret-for-tests'
    headers:
      Content-Type: application/json
      Authorization: Basic YWxlcnRzOnMzY3JldC1mb3ItdGVzdHM=
    body: '{"version":"4","groupKey":"{}:{alertname=\"Down\"}","status":"firing","alerts":[{"status":"firing","labels":{"alertname":"Down"},"startsAt":"2023-11-14T22:10:00Z","fingerprint":"c6eadffa33fcdf37"}]}'
    type: alert.firing
