secret: the integration's client secret
sources:
  - https://github.com/getsentry/sentry-docs/blob/2dfbee93f0/docs/organization/integrations/integration-platform/webhooks.mdx
unconfirmed:
  - That a retry keeps its `Request-ID`.
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: Sentry-Hook-Signature}
  id: ["${headers['request-id']}"]
  type: ["${headers['sentry-hook-resource']}.${payload.action}"]
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      Request-ID: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45'
      Sentry-Hook-Resource: issue
      Sentry-Hook-Signature: '45438ccdb49aad9950a5d1b8f23e77c69c48233bd9f729b241e6ea36a9df7168'
    body: '{"action":"created","data":{"issue":{"id":"7"}}}'
    id: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45'
    type: issue.created
