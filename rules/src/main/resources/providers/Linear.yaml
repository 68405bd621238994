secret: the webhook's signing secret
sources:
  - https://github.com/linear/linear/blob/8335e09a17/packages/sdk/src/webhooks/client.ts
  - https://github.com/linear/linear/blob/8335e09a17/packages/sdk/src/schema.graphql
unconfirmed:
  - That a retry keeps its `Linear-Delivery`.
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: Linear-Signature}
      time: {field: webhookTimestamp}
      timeFormat: Milliseconds
  id: ["${headers['linear-delivery']}"]
  type: ["${payload.type}.${payload.action}", "${payload.type}"]
  repeatsDiffer: true   # by webhookTimestamp
vectors:
  - origin: Self
    note: The verifier of @linear/sdk accepts it.
    secret: s3cret-for-tests
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      Linear-Delivery: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45'
      Linear-Signature: f96170e2dea5645384b4548f25a4a34b7625f24429942d14c0cf86525ef21426
    body: '{"action":"create","type":"Issue","data":{"id":"a1","title":"Broken"},"webhookTimestamp":1700000000000}'
    id: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45'
    type: Issue.create
