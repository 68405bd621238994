secret: '`whsec_…`, or a public `whpk_…`'
sources:
  - https://github.com/standard-webhooks/standard-webhooks
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: webhook-signature, separator: " ", prefix: "v1,"}
      encoding: Base64
      time: {header: webhook-timestamp}
      signed: "{id}.{time}.{body}"
      keyPrefix: whsec_
      keyEncoding: Base64
    - algorithm: HmacSHA256
      value: {header: svix-signature, separator: " ", prefix: "v1,"}
      encoding: Base64
      time: {header: svix-timestamp}
      signed: "{id}.{time}.{body}"
      keyPrefix: whsec_
      keyEncoding: Base64
    - algorithm: Ed25519
      value: {header: webhook-signature, separator: " ", prefix: "v1a,"}
      encoding: Base64
      time: {header: webhook-timestamp}
      signed: "{id}.{time}.{body}"
      keyPrefix: whpk_
    - algorithm: Ed25519
      value: {header: svix-signature, separator: " ", prefix: "v1a,"}
      encoding: Base64
      time: {header: svix-timestamp}
      signed: "{id}.{time}.{body}"
      keyPrefix: whpk_
  id: ["${headers['webhook-id']}", "${headers['svix-id']}"]
  type: ["${payload.type}"]
  cloudEvents: true
vectors:
  - origin: Maker
    secret: whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw
    now: '2021-02-25T15:02:10Z'
    headers:
      webhook-id: msg_p5jXN8AQM9LWM0D4loKWxJek
      webhook-timestamp: '1614265330'
      webhook-signature: 'v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE='
    body: '{"test": 2432232314}'
    id: msg_p5jXN8AQM9LWM0D4loKWxJek
  - origin: Self
    secret: whpk_W13PRB/XTyjCZ+AxqSkYBPHji7gMj98IkZYgJrThSrA=
    now: '2023-11-14T22:13:20Z'
    headers:
      Content-Type: application/json
      svix-id: msg_1
      svix-timestamp: '1700000000'
      svix-signature: 'v1a,0s8MnxWAxRsZTh8zwsm/FUefp1+DBd+PqMBCpSL2VXME10tVaMV4EQmNqb8xGVkqGUKcWBVxm7oprI9+TGgLDA=='
    body: '{"type":"user.created"}'
    id: msg_1
    type: user.created
