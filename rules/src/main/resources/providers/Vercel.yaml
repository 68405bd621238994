secret: the webhook's secret, or the integration's client secret
sources:
  - https://trigger.dev/docs/webhooks/providers/vercel
  - https://github.com/hookdeck/webhook-skills/blob/f8a4801858/skills/vercel-webhooks/references/overview.md
unconfirmed:
  - All of it, which is taken from other projects' descriptions.
provider:
  signatures:
    - algorithm: HmacSHA1
      value: {header: x-vercel-signature}
  id: ["${payload.id}"]
  type: ["${payload.type}"]
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      x-vercel-signature: '79a611e174e9e99b47d770ff5dbc75db76ea62c6'
    body: '{"id":"evt_1","type":"deployment.succeeded","createdAt":1700000000000,"payload":{}}'
    id: evt_1
    type: deployment.succeeded
