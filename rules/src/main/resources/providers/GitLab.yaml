secret: 'the secret token, or the `whsec_…` signing token'
sources:
  - https://gitlab.com/gitlab-org/gitlab/-/merge_requests/230944
  - https://gitlab.com/gitlab-org/gitlab/-/merge_requests/231325
provider:
  signatures:
    - algorithm: Token
      value: {header: X-Gitlab-Token}
    - algorithm: HmacSHA256
      value: {header: webhook-signature, separator: " ", prefix: "v1,"}
      encoding: Base64
      time: {header: webhook-timestamp}
      signed: "{id}.{time}.{body}"
      keyPrefix: whsec_
      keyEncoding: Base64
  # GitLab gives both headers one value.
  id: ["${headers['webhook-id']}", "${headers['idempotency-key']}"]
  type: ["${headers['x-gitlab-event']}"]
vectors:
  - origin: Self
    secret: s3cret
    headers:
      Content-Type: application/json
      X-Gitlab-Token: s3cret
      X-Gitlab-Event: Push Hook
      Idempotency-Key: k-1
    body: '{"object_kind":"push"}'
    id: k-1
    type: Push Hook
  - origin: Self
    secret: whsec_dGVzdHRlc3R0ZXN0dGVzdHRlc3R0ZXN0dGVzdHRlc3Q=
    now: '2023-11-14T22:13:20Z'
    headers:
      Content-Type: application/json
      X-Gitlab-Event: Push Hook
      Idempotency-Key: k-2
      webhook-id: k-2
      webhook-timestamp: '1700000000'
      webhook-signature: 'v1,PByVvljnFzs67CC3JmR/LAcZCxfB5+axvYKFs8KkY1c='
    body: '{"object_kind":"push"}'
    id: k-2
    type: Push Hook
