secret: the channel secret
setup: 'It sends [batches](#batches).'
sources:
  - https://github.com/line/line-openapi/blob/6e4c2a2a1b/webhook.yml
  - https://github.com/line/line-bot-sdk-python/blob/e1fa9338a3/tests/v3/test_webhook.py
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-Line-Signature}
      encoding: Base64
  id: ["${sha256(payload.events.map(e, e.webhookEventId).join(','))}"]
  repeatsDiffer: true   # by isRedelivery
  handshakes:
    - when: payload.events == []
      respond: {status: 200}
vectors:
  - origin: Maker
    note: From the tests of the Python SDK.
    secret: channel_secret
    headers:
      X-Line-Signature: '/gg9a+LvFevTH1sd7XCQycD7tsWclCsInj7MhBHxN7k='
    body: bodybodybodybody
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Line-Signature: p+BxM8d3k+SD4nmlJzmPcGcOuhT6qeKWYIPnAX1rPx4=
    body: '{"destination":"U1","events":[{"type":"message","webhookEventId":"01FZ74A0TDDPYRVKNK77XKC3ZR","deliveryContext":{"isRedelivery":false}}]}'
    id: '65b3c3558ae770a5b3a06b3bbe4b4a34dc10a5529ee2ac7f44bf0a5d976ce8f4'
  - origin: Self
    note: Its retry.
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Line-Signature: Ewp0gn0z9ef5/CLlJWPlsJUJsc6AEqgNR2LTbFtvHs0=
    body: '{"destination":"U1","events":[{"type":"message","webhookEventId":"01FZ74A0TDDPYRVKNK77XKC3ZR","deliveryContext":{"isRedelivery":true}}]}'
    id: '65b3c3558ae770a5b3a06b3bbe4b4a34dc10a5529ee2ac7f44bf0a5d976ce8f4'
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Line-Signature: ZuxPMjy+9CxQvHgCJk27VZYZVWJJbP0dNmuVzLOTUS4=
    body: '{"destination":"U1","events":[]}'
    handshake: true
