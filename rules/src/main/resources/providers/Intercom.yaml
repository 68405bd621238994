secret: the app's client secret
sources:
  - https://github.com/intercom/intercom-webhooks/blob/31669eb2e9/node/index.js
  - https://developers.intercom.com/docs/references/2.5/webhooks/webhook-models
unconfirmed:
  - That a retry keeps its `id`.
provider:
  signatures:
    - algorithm: HmacSHA1
      value: {header: X-Hub-Signature, prefix: sha1=}
  id: ["${payload.id}"]
  type: ["${payload.topic}"]
  repeatsDiffer: true   # by delivery_attempts
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Hub-Signature: sha1=7dabbb0cc6d0c2f1f66012628c2711d5fac9004c
    body: '{"type":"notification_event","id":"notif_1","topic":"conversation.user.created","delivery_attempts":1}'
    id: notif_1
    type: conversation.user.created
