secret: the webhook's secret
sources:
  - https://github.com/github/docs/blob/main/content/webhooks/using-webhooks/validating-webhook-deliveries.md
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-Hub-Signature-256, prefix: sha256=}
  id: ["${headers['x-github-delivery']}"]
  type: ["${headers['x-github-event']}.${payload.action}", "${headers['x-github-event']}"]
vectors:
  - origin: Maker
    secret: 'It''s a Secret to Everybody'
    headers:
      X-Hub-Signature-256: sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17
    body: 'Hello, World!'
  - origin: Self
    secret: s3cret
    headers:
      Content-Type: application/json
      X-GitHub-Delivery: d-1
      X-GitHub-Event: pull_request
      X-Hub-Signature-256: sha256=0ad8f87e301138e7bd6edde7f884c145bf25290b6c7bf8aca0b09878feea5923
    body: '{"action":"opened","number":7}'
    id: d-1
    type: pull_request.opened
