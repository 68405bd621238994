secret: 'the endpoint''s whole `whsec_…`'
sources:
  - https://github.com/stripe/stripe-node/blob/master/src/Webhooks.ts
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: Stripe-Signature, separator: ",", prefix: v1=}
      time: {header: Stripe-Signature, separator: ",", prefix: t=}
      signed: "{time}.{body}"
  id: ["${payload.id}"]
  type: ["${payload.type}"]
  # Retries count down pending_webhooks.
  repeatsDiffer: true
vectors:
  - origin: Self
    secret: whsec_test
    now: '2023-11-14T22:13:20Z'
    headers:
      Content-Type: application/json
      Stripe-Signature: 't=1700000000,v1=a3f7d2647ca8af4e7ebbd79c4f9380dbd98ee11b35cf0485b700ca327380e947'
    body: '{"id":"evt_1","type":"charge.succeeded"}'
    id: evt_1
    type: charge.succeeded
