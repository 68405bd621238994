secret: the webhook's secret
sources:
  - https://developer.clickup.com/docs/webhooksignature
unconfirmed:
  - That `history_items` names each change. An event without them has no id.
  - That a retry has the same body, byte for byte.
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-Signature}
  id: ["${payload.history_items[0].id}/${body_hash}"]
  type: ["${payload.event}"]
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Signature: cb7f90c114e755eb6909d343efa7f78c4f7264955e3b048eba8a5a9fb9a3fb91
    body: '{"webhook_id":"0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45","event":"taskUpdated","task_id":"c0j","history_items":[{"id":"2800763136717140857"}]}'
    id: '2800763136717140857/cca46c5636ac6f021e26adb965099119'
    type: taskUpdated
