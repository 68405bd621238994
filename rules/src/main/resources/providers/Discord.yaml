secret: the application's public key
setup: It serves as the URL for interactions and for webhook events. An interaction is answered as deferred, so let an action follow it up.
sources:
  - https://github.com/discord/discord-interactions-js/blob/ed1794792c/src/index.ts
  - https://github.com/discord/discord-api-docs/blob/c98d64bc23/developers/events/webhook-events.mdx
provider:
  signatures:
    - algorithm: Ed25519
      value: {header: X-Signature-Ed25519}
      time: {header: X-Signature-Timestamp}
      signed: "{time}{body}"
  # An interaction has an id. A webhook event has none, but its time is in microseconds.
  id: ["${payload.id}", "${body_hash}"]
  type: ["${payload.event.type}", "/${payload.data.name}", "interaction.${payload.type}"]
  handshakes:
    - when: payload.type == 0
      respond: {status: 204}
    - when: payload.type == 1 && !has(payload.event)
      respond: {json: {type: 1}}
  answers:   # An interaction is told that its answer comes later.
    - ifPresent: {field: event.type}
      respond: {status: 204}
    - when: payload.type == 3
      respond: {json: {type: 6}}
    - respond: {json: {type: 5}}
vectors:
  - origin: Self
    note: The verifier of discord-interactions accepts it.
    secret: '501a84f3005b014428d8981979338f94b1f33c18957b9bb26449a486927586fc'
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      X-Signature-Timestamp: '1700000000'
      X-Signature-Ed25519: '8507c2a96785b340fd2ee415d01068ba1889667ababe34a3b5f0b174ec0e7648dd6d5ca00a9634ac428626479970894a558daa1b20625f534aca7e84f2867203'
    body: '{"id":"1170","type":2,"data":{"name":"deploy"}}'
    id: '1170'
    type: '/deploy'
    answer: '{"type":5}'
  - origin: Self
    note: The verifier of discord-interactions accepts it.
    secret: '501a84f3005b014428d8981979338f94b1f33c18957b9bb26449a486927586fc'
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      X-Signature-Timestamp: '1700000000'
      X-Signature-Ed25519: f1a046dd944918dd80f46981d2021a502dea0e4735fa10774afd884002ff65552d5b5cdfcfb26ae6139d92b8260c06f9b4444c5af492fabb38a37cc9efd5360e
    body: '{"id":"1171","type":3,"data":{"custom_id":"yes"}}'
    id: '1171'
    type: interaction.3
    answer: '{"type":6}'
  - origin: Self
    note: The verifier of discord-interactions accepts it.
    secret: '501a84f3005b014428d8981979338f94b1f33c18957b9bb26449a486927586fc'
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      X-Signature-Timestamp: '1700000000'
      X-Signature-Ed25519: '9afeb7bf3479614869d1b6dde10dff09b7bc7131aad4d471bd7e8e2fd6b6716ec06d593cd1ff00f808f05642b7bc60fc7628260d66ef0745e9fe469f607f9108'
    body: '{"version":1,"type":1,"event":{"type":"ENTITLEMENT_CREATE","timestamp":"2023-11-14T22:13:20.099204"}}'
    id: fa5856ea204f715e9f5388d33630df4b
    type: ENTITLEMENT_CREATE
  - origin: Self
    note: The verifier of discord-interactions accepts it.
    secret: '501a84f3005b014428d8981979338f94b1f33c18957b9bb26449a486927586fc'
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      X-Signature-Timestamp: '1700000000'
      X-Signature-Ed25519: '4b3858305003b491f9e6bdd7a3fbeb1e3e8d2e6fca55c3752850bdd6a5064fce0abce6ac99bfead32bc1c22829a937af200f61ba6301772fcf8aee5798871b0f'
    body: '{"id":"1169","type":1}'
    handshake: true
    answer: '{"type":1}'
  - origin: Self
    note: The verifier of discord-interactions accepts it.
    secret: '501a84f3005b014428d8981979338f94b1f33c18957b9bb26449a486927586fc'
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      X-Signature-Timestamp: '1700000000'
      X-Signature-Ed25519: '4091c3527851d4f4d280c3173c2b4fc404bd1f77d82be08ca50c328cdc689a59f1415c34f4c85fb5de0a9656b5ac0f7565c334a2b8b0c606d615500968958e03'
    body: '{"version":1,"type":0}'
    handshake: true
