secret: the contact point's HMAC secret
setup: 'Set the timestamp header to `X-Grafana-Alerting-Timestamp`, or leave it empty. It sends [batches](#batches).'
sources:
  - https://github.com/grafana/alerting/blob/783ce04144/http/hmac.go
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-Grafana-Alerting-Signature}
      time: {header: X-Grafana-Alerting-Timestamp}
      signed: "{time}:{body}"
    - algorithm: HmacSHA256
      value: {header: X-Grafana-Alerting-Signature}
      forbid: {header: X-Grafana-Alerting-Timestamp}
  # No id: a retry, a reminder and an alert that fires again can all be the same bytes.
  type: ["alert.${payload.status}"]
vectors:
  - origin: Self
    secret: s3cret-for-tests
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      X-Grafana-Alerting-Timestamp: '1700000000'
      X-Grafana-Alerting-Signature: '5db0a0c9062e11ce5731c01347336876a78e05c68fac1340d4807fc986d1fb39'
    body: '{"version":"1","groupKey":"{}:{alertname=\"Down\"}","status":"firing","alerts":[{"status":"firing","labels":{"alertname":"Down"},"startsAt":"2023-11-14T22:10:00Z","fingerprint":"c6eadffa33fcdf37"}]}'
    type: alert.firing
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Grafana-Alerting-Signature: '0197b91a2424f04fdba3fe58a5f0fb3e29e2e931bf31a99fc00651d1883c25ae'
    body: '{"version":"1","groupKey":"{}:{alertname=\"Down\"}","status":"firing","alerts":[{"status":"firing","labels":{"alertname":"Down"},"startsAt":"2023-11-14T22:10:00Z","fingerprint":"c6eadffa33fcdf37"}]}'
    type: alert.firing
