secret: the webhook's secret
sources:
  - https://github.com/razorpay/razorpay-node/blob/9737ef1734/test/utils/razorpay-utils.spec.js
  - https://razorpay.com/docs/razorpayx/webhooks/
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-Razorpay-Signature}
  id: ["${headers['x-razorpay-event-id']}"]
  type: ["${payload.event}"]
vectors:
  - origin: Maker
    note: From the tests of the Node SDK.
    secret: '123456'
    headers:
      Content-Type: application/json
      X-Razorpay-Signature: '2fe04e22977002e6c7cb553adab8b460cb9e2a4970d5953cb27a8472752e3bbc'
    body: '{"a":1,"b":2,"c":{"d":3}}'
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Razorpay-Event-Id: N1x2y3
      X-Razorpay-Signature: '08b90a76e0f95fb1118aa88d6a9e4fcd6d23e5eb03f799be5bc9a4209039bf39'
    body: '{"entity":"event","event":"payment.captured","payload":{"payment":{"entity":{"id":"pay_1"}}}}'
    id: N1x2y3
    type: payment.captured
