secret: the app's secret token
sources:
  - https://github.com/zoom/webhook-sample/blob/e4d48a7729/index.js
unconfirmed:
  - That a retry has the same body, byte for byte.
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: x-zm-signature, prefix: v0=}
      time: {header: x-zm-request-timestamp}
      signed: "v0:{time}:{body}"
  # Two people can join one meeting in one millisecond.
  id: ["${body_hash}"]
  type: ["${payload.event}"]
  handshakes:
    - ifPresent: {field: payload.plainToken}
      when: payload.event == 'endpoint.url_validation'
      proof: {algorithm: HmacSHA256, signed: "{field:payload.plainToken}", encoding: Hex}
      respond: {json: {plainToken: "${payload.payload.plainToken}", encryptedToken: "${steps.proof}"}}
vectors:
  - origin: Self
    secret: s3cret-for-tests
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      x-zm-request-timestamp: '1700000000'
      x-zm-signature: v0=c1539d0289149d46aae2f6bbabe1ed1508f11982326da86264ddf82b7e33644c
    body: '{"event":"meeting.participant_joined","event_ts":1700000000000,"payload":{"object":{"uuid":"4444","participant":{"user_id":"1"}}}}'
    id: '28fb89bf5bcde7b6e81dec0b9e81aff6'
    type: meeting.participant_joined
  - origin: Self
    secret: s3cret-for-tests
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      x-zm-request-timestamp: '1700000000'
      x-zm-signature: v0=e7b5ea825854d58a1b87a0850c6dceb0690d2b6d2b7f093aa575f8cce04644e4
    body: '{"event":"endpoint.url_validation","payload":{"plainToken":"qgg8vlvZRS6UYooatFL8Aw"}}'
    handshake: true
    answer: '{"plainToken":"qgg8vlvZRS6UYooatFL8Aw","encryptedToken":"b7ef1900ab5d75752b9a30df7b8f54cccdb3fa8d737baf2e3d1ba7c1d2839ce3"}'
