secret: the notification destination's secret key
setup: This is Paddle Billing, not Paddle Classic.
sources:
  - https://github.com/PaddleHQ/paddle-go-sdk/blob/7f86494988/webhook_verifier.go
  - https://github.com/PaddleHQ/paddle-go-sdk/blob/7f86494988/webhook_verifier_test.go
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: Paddle-Signature, separator: ";", prefix: h1=}
      time: {header: Paddle-Signature, separator: ";", prefix: ts=}
      signed: "{time}:{body}"
  id: ["${payload.event_id}"]
  type: ["${payload.event_type}"]
  repeatsDiffer: true   # by notification_id
vectors:
  - origin: Maker
    note: From the tests of the Go SDK.
    secret: pdl_ntfset_01hsdn8d43dt7mezr1ef2jtbaw_hKkRiCGyyRhbFwIUuqiTBgI7gnWoV0Gr
    now: 2024-03-20T10:07:35Z
    headers:
      Content-Type: application/json
      Paddle-Signature: ts=1710929255;h1=6c05ef8fa83c44d751be6d259ec955ce5638e2c54095bf128e408e2fce1589c8
    body: '{"data":{"id":"pri_01hsdn96k2hxjzsq5yerecdj9j","name":null,"status":"active","quantity":{"maximum":999999,"minimum":1},"tax_mode":"account_setting","product_id":"pro_01hsdn8qp7yydry3x1yeg6a9rv","unit_price":{"amount":"1000","currency_code":"USD"},"custom_data":null,"description":"testing","import_meta":null,"trial_period":null,"billing_cycle":{"interval":"month","frequency":1},"unit_price_overrides":[]},"event_id":"evt_01hsdn97563968dy0szkmgjwh3","event_type":"price.created","occurred_at":"2024-03-20T10:07:35.590857Z","notification_id":"ntf_01hsdn977e920kbgzt6r6c9rqc"}'
    id: evt_01hsdn97563968dy0szkmgjwh3
    type: price.created
