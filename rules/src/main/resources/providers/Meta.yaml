secret: the app secret
setup: It serves for Facebook, Instagram and WhatsApp. Put the verify token in `verify.handshakeTokenRefs`.
sources:
  - https://github.com/fbsamples/messenger-platform-samples/blob/09c9387825/messenger-api/messenger-api-and-webhooks/app.py
unconfirmed:
  - That a retry has the same body, byte for byte.
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-Hub-Signature-256, prefix: sha256=}
  id: ["${body_hash}"]
  type: ["${payload.object}"]
  handshakes:
    - method: GET
      ifPresent: {query: hub.challenge}
      token: {query: hub.verify_token}
      respond: {text: "${query['hub.challenge']}"}
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Hub-Signature-256: sha256=23d4011f1e15745cd197e643974dd43a7b0d0cc77218e42e288fa4ee46380510
    body: '{"object":"page","entry":[{"id":"1","time":1700000000000,"messaging":[{"message":{"mid":"m_1","text":"Hi"}}]}]}'
    id: d14d2b4554798665ff1dc39caea3d96d
    type: page
  - origin: Self
    secret: s3cret-for-tests
    handshakeToken: my-verify-token
    method: GET
    url: https://hermes.example/hooks/test?hub.mode=subscribe&hub.verify_token=my-verify-token&hub.challenge=1158201444
    handshake: true
    answer: '1158201444'
