secret: the app's client secret, as it is
sources:
  - https://github.com/bigcommerce/docs/blob/24f580ca6d/docs/integrations/webhooks/https-webhook-overview.mdx
unconfirmed:
  - That a retry keeps its `webhook-id` and its body.
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: webhook-signature, separator: " ", prefix: "v1,"}
      encoding: Base64
      time: {header: webhook-timestamp}
      signed: "{header:webhook-id}.{time}.{body}"
  # Its `hash` is the same whenever one object changes again.
  id: ["${headers['webhook-id']}/${body_hash}"]
  type: ["${payload.scope}"]
vectors:
  - origin: Self
    note: The verifier of standardwebhooks, which BigCommerce recommends, accepts it.
    secret: s3cret-for-tests
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      webhook-id: msg_1
      webhook-timestamp: '1700000000'
      webhook-signature: v1,Nv0am1IvznQl2e39NKTttPHJkqFcaBI6HJyFHey4nG4=
    body: '{"scope":"store/order/updated","store_id":"1025646","data":{"type":"order","id":250},"hash":"3f9ea420af83450d7ef9f78b08c8af25b2213637","created_at":1699999999}'
    id: msg_1/3cd2a82aea288e5e26ac6a0d465876c0
    type: store/order/updated
  - origin: Self
    note: The verifier of standardwebhooks, which BigCommerce recommends, accepts it.
    secret: s3cret-for-tests
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      webhook-id: msg_2
      webhook-timestamp: '1700000000'
      webhook-signature: v1,/RYZxunzrZHiL8BuUUB1Ly4X4VyloRjmIrMuFkArMWs=
    body: '{"scope":"store/order/updated","store_id":"1025646","data":{"type":"order","id":250},"hash":"3f9ea420af83450d7ef9f78b08c8af25b2213637","created_at":1699999999}'
    id: msg_2/3cd2a82aea288e5e26ac6a0d465876c0
    type: store/order/updated
