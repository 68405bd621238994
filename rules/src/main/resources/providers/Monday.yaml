secret: the app's signing secret, or a token of your own
setup: 'A webhook that an app made carries a JWT. One made on a board carries nothing, so end its URL in `?token=` and your token.'
sources:
  - https://developer.monday.com/apps/docs/authorization-header
  - https://developer.monday.com/api-reference/docs/webhooks
unconfirmed:
  - That a retry has the same body, byte for byte.
provider:
  signatures:
    - algorithm: Jwt
      value: {header: Authorization}
      claims: {aud: ["{url}"]}
    - algorithm: Token
      value: {query: token}
  id: ["${payload.event.triggerUuid}/${body_hash}"]
  type: ["${payload.event.type}"]
  handshakes:
    - ifPresent: {field: challenge}
      unsigned: true
      respond: {json: {challenge: "${payload.challenge}"}}
vectors:
  - origin: Self
    secret: '0123456789abcdef0123456789abcdef'
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      Authorization: eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.eyJhY2NvdW50SWQiOjEsImF1ZCI6Imh0dHBzOi8vaGVybWVzLmV4YW1wbGUvaG9va3MvdGVzdCIsImlhdCI6MTcwMDAwMDAwMCwiZXhwIjoxNzAwMDAwMzAwfQ.tcOcqWhi0UIlA2CA3fbSBxLHwK_T8hvUZJ1DKQrW6do
    body: '{"event":{"boardId":1,"pulseId":2,"type":"create_pulse","subscriptionId":3,"triggerUuid":"9e107d9d372bb6826bd81d3542a419d6"}}'
    id: '9e107d9d372bb6826bd81d3542a419d6/84071cd9aa10eb90a5903a2843a66512'
    type: create_pulse
  - origin: Self
    secret: s3cret-for-tests
    url: https://hermes.example/hooks/test?token=s3cret-for-tests
    headers:
      Content-Type: application/json
    body: '{"event":{"boardId":1,"pulseId":2,"type":"create_pulse","subscriptionId":3,"triggerUuid":"9e107d9d372bb6826bd81d3542a419d6"}}'
    id: '9e107d9d372bb6826bd81d3542a419d6/84071cd9aa10eb90a5903a2843a66512'
    type: create_pulse
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
    body: '{"challenge":"3eZbrw1a"}'
    handshake: true
    answer: '{"challenge":"3eZbrw1a"}'
