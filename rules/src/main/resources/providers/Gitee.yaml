secret: the webhook's signing key
setup: 'Choose a signing key, not a password. The signature does not cover the body, which repeats it, so hide `$.sign` with `redact`.'
sources:
  - https://help.gitee.com/webhook/how-to-verify-webhook-keys
  - https://help.gitee.com/webhook/gitee-webhook-push-data-format
unconfirmed:
  - That the header is plain base64. Gitee's guide percent-encodes it, and its sample does not.
  - That a retry has the same body, byte for byte.
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-Gitee-Token}
      encoding: Base64
      time: {header: X-Gitee-Timestamp}
      timeFormat: Milliseconds
      signed: "{time}\n{secret}"
  id: ["${body_hash}"]
  type: ["${headers['x-gitee-event']}"]
  tolerance: 1h
vectors:
  - origin: Self
    secret: s3cret-for-tests
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      X-Gitee-Event: Push Hook
      X-Gitee-Timestamp: '1700000000000'
      X-Gitee-Token: u5GFLlkaXNFxqHH9B5gOjAw19sNt3k/lWx0vsD5sqD0=
    body: '{"hook_name":"push_hooks","timestamp":"1700000000000","ref":"refs/heads/main"}'
    id: '10d378b90d7d556c3cf339aa1b249026'
    type: Push Hook
