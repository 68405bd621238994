secret: the webhook key
setup: 'It sends [batches](#batches).'
sources:
  - https://github.com/XeroAPI/Xero-OpenAPI/blob/e952d0bda3/xero-webhooks.yaml
unconfirmed:
  - 'That "intent to receive" has no events, and accepts a 401 that has a body.'
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: x-xero-signature}
      encoding: Base64
  id: ["${payload.firstEventSequence}-${payload.lastEventSequence}/${payload.events[0].eventDateUtc}"]
  repeatsDiffer: true   # by entropy
  handshakes:   # "Intent to receive"
    - when: payload.events == []
      respond: {status: 200}
  answers:
    - respond: {status: 200}
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      x-xero-signature: NEl6TCarT9hF5ScE5AVjQ1dMPPvJ8XZ+CrzeFwvc4Hk=
    body: '{"events":[{"resourceId":"0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45","eventDateUtc":"2023-11-14T22:13:19.923","eventType":"UPDATE","eventCategory":"INVOICE","tenantId":"t1"}],"firstEventSequence":76,"lastEventSequence":76,"entropy":"FXNGWLCCGVANWHKILRUB"}'
    id: '76-76/2023-11-14T22:13:19.923'
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      x-xero-signature: BU9Gdi1TaKZvaIUvykxk6Se3bYupBuU1teTgLw/UArs=
    body: '{"events":[],"firstEventSequence":0,"lastEventSequence":0,"entropy":"FXNGWLCCGVANWHKILRUB"}'
    handshake: true
