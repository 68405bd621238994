secret: the webhook's secret
setup: Choose the content type `application/json`. Of a form, Gitea signs only one field.
sources:
  - https://github.com/go-gitea/gitea/blob/093150dada/services/webhook/deliver.go
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-Gitea-Signature}
  id: ["${headers['x-gitea-delivery']}"]
  type: ["${headers['x-gitea-event']}.${payload.action}", "${headers['x-gitea-event']}"]
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Gitea-Event: pull_request
      X-Gitea-Delivery: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45'
      X-Gitea-Signature: f13ef21e2b01706cbaf4db37d9b911c004a5882d566b81b2aaab3053a9014cb2
    body: '{"action":"opened","number":7}'
    id: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45'
    type: pull_request.opened
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Gitea-Event: push
      X-Gitea-Delivery: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d46'
      X-Gitea-Signature: '53f38638f546d84685d90c6346e1635d67758e1f05f4ab1ddf79bf32b99ed21b'
    body: '{"ref":"refs/heads/main"}'
    id: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d46'
    type: push
