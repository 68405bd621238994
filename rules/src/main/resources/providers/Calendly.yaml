secret: the subscription's signing key
sources:
  - https://developer.calendly.com/api-docs/overview/webhooks/webhook-signatures
  - https://trigger.dev/docs/webhooks/providers/calendly
unconfirmed:
  - The signed text, which is taken from other projects' descriptions.
  - That a retry has the same body, byte for byte.
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: Calendly-Webhook-Signature, separator: ",", prefix: v1=}
      time: {header: Calendly-Webhook-Signature, separator: ",", prefix: t=}
      signed: "{time}.{body}"
  id: ["${body_hash}"]
  type: ["${payload.event}"]
vectors:
  - origin: Self
    secret: s3cret-for-tests
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      Calendly-Webhook-Signature: t=1700000000,v1=b3feae840fd4d1b9d9de02439d854ce464973af4104ec02409374a3299c4b199
    body: '{"event":"invitee.created","created_at":"2023-11-14T22:13:19.000000Z","payload":{"uri":"https://api.calendly.com/scheduled_events/A/invitees/B"}}'
    id: ebffbeab37d15749f0cfa0306e485042
    type: invitee.created
