secret: the webhook's secret
sources:
  - https://support.atlassian.com/bitbucket-cloud/docs/event-payloads/
  - https://github.com/hookdeck/webhook-samples/tree/84a3957319/providers/bitbucket
unconfirmed:
  - The signature, which is taken from other projects' descriptions.
  - That a retry keeps its `X-Request-UUID`.
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-Hub-Signature, prefix: sha256=}
  id: ["${headers['x-request-uuid']}"]
  type: ["${headers['x-event-key']}"]
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Event-Key: 'repo:push'
      X-Request-UUID: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45'
      X-Hub-Signature: sha256=8c671a11ef92444735abd63e7b28c96e28394bc750d3de528bb7353abcba7c97
    body: '{"repository":{"full_name":"acme/shop"},"push":{"changes":[]}}'
    id: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45'
    type: 'repo:push'
