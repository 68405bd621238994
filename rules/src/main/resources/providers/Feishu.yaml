secret: the Encrypt Key
setup: Set an Encrypt Key, without which Feishu and Lark do not sign.
sources:
  - https://github.com/larksuite/oapi-sdk-python/blob/v2_main/lark_oapi/event/dispatcher_handler.py
provider:
  signatures:
    - algorithm: SHA256
      value: {header: X-Lark-Signature}
      time: {header: X-Lark-Request-Timestamp}
      signed: "{time}{header:X-Lark-Request-Nonce}{secret}{body}"
  encryption: {cipher: AesCbc, ciphertext: [{field: encrypt}], useSecret: true}
  # Its SDK checks no time, so a late retry may carry its first one.
  tolerance: 8h
  id: ["${payload.header.event_id}", "${payload.uuid}"]
  type: ["${payload.header.event_type}", "${payload.event.type}", "${payload.type}"]
  handshakes:
    # It is encrypted but unsigned, so only what looks like a challenge goes back.
    - ifPresent: {field: challenge}
      when: event_type == 'url_verification' && payload.challenge.matches('^[\\w-]{1,64}$')
      unsigned: true
      respond: {json: {challenge: "${payload.challenge}"}}
  answers:
    - respond: {json: {}}
vectors:
  - origin: Self
    secret: test key
    now: '2023-11-14T22:13:20Z'
    headers:
      Content-Type: application/json
      X-Lark-Request-Timestamp: '1700000000'
      X-Lark-Request-Nonce: n1
      X-Lark-Signature: '8c3733fe43e0e3b5a5acb532c36457b7ca4685ace1f366aa748b2ef4c606c0dd'
    body: '{"encrypt":"lCx16gClzC8NYcOu8C/YzxMJW2+GgJZFuhffSqVXeyJtNXPldhW/03zon2dYEKhlvZFWa6nd9A4ncKS9Ep/JoCMW7cueXjvWStki4LRDQRszR2fBTZKORQt+h0pe4ax+kWriHgckxYIAT70mC/LRmQ=="}'
    id: e-1
    type: im.message.receive_v1
    answer: '{}'
  - origin: Self
    note: The ciphertext is the example that Feishu's users quote from its manual.
    secret: test key
    now: '2023-11-14T22:13:20Z'
    headers:
      Content-Type: application/json
      X-Lark-Request-Timestamp: '1700000000'
      X-Lark-Request-Nonce: n1
      X-Lark-Signature: '20e0244a0a89579fc6c725e19463ad506f2d8179a94226a40da918063c980598'
    body: '{"encrypt":"P37w+VZImNgPEO1RBhJ6RtKl7n6zymIbEG1pReEzghk="}'
    payload: hello world
  - origin: Self
    secret: test key
    headers:
      Content-Type: application/json
    body: '{"encrypt":"Riiva3BKnppZPPQAgjcGxV/2mIBMMFA2rdcgU2Yt+nR6uunj/SHyIFJhsKynw8Szt/4/c/SX4QKNgWq0/fH0qpP15YmkhlApCS0GhRg6RUrbMBfaHhAZot05TUchmBdD"}'
    handshake: true
    answer: '{"challenge":"ajls384kdjx98XX"}'
