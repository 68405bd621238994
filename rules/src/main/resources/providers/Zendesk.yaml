secret: the webhook's signing secret
sources:
  - https://developer.zendesk.com/documentation/webhooks/verifying/
  - https://developer.zendesk.com/documentation/webhooks/anatomy-of-a-webhook-request
unconfirmed:
  - That a retry keeps its invocation id.
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-Zendesk-Webhook-Signature}
      encoding: Base64
      time: {header: X-Zendesk-Webhook-Signature-Timestamp}
      timeFormat: Iso
      signed: "{time}{body}"
  # A trigger's body is its author's, so an id in it may be a ticket's.
  id: ["${headers['x-zendesk-webhook-invocation-id']}"]
  type: ["${payload.type}"]
vectors:
  - origin: Self
    secret: s3cret-for-tests
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      X-Zendesk-Webhook-Invocation-Id: '8350205582'
      X-Zendesk-Webhook-Signature-Timestamp: '2023-11-14T22:13:20Z'
      X-Zendesk-Webhook-Signature: sBApDwYHCzA85wwQJqhoUmjKzgXim5xGg8PO4aANkDM=
    body: '{"type":"zen:event-type:ticket.created","detail":{"id":"35436"}}'
    id: '8350205582'
    type: 'zen:event-type:ticket.created'
