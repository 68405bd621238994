secret: one of Connect's first three HMAC keys
setup: Choose the JSON format.
sources:
  - https://developers.docusign.com/docs/platform/webhooks/connect/validate
unconfirmed:
  - The fields of the id, and that a retry keeps them.
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-DocuSign-Signature-1}
      encoding: Base64
    - algorithm: HmacSHA256
      value: {header: X-DocuSign-Signature-2}
      encoding: Base64
    - algorithm: HmacSHA256
      value: {header: X-DocuSign-Signature-3}
      encoding: Base64
  id:
    - "${payload.data.envelopeId}/${payload.data.recipientId}/${payload.generatedDateTime}"
    - "${payload.data.envelopeId}/${payload.generatedDateTime}"
  type: ["${payload.event}"]
  repeatsDiffer: true   # by retryCount
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-DocuSign-Signature-1: rsKX5LxBKlLcsCmf/XZjvKZQTKFr8p5NgFWR5tWYC7c=
    body: '{"event":"envelope-completed","retryCount":0,"generatedDateTime":"2023-11-14T22:13:19.8230000Z","data":{"envelopeId":"0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45"}}'
    id: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45/2023-11-14T22:13:19.8230000Z'
    type: envelope-completed
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-DocuSign-Signature-2: HnJ+STWLc0Rpq1SOPquNNEVRaxCOSiDsMDWCk9CKVDk=
    body: '{"event":"recipient-completed","retryCount":0,"generatedDateTime":"2023-11-14T22:13:19.8230000Z","data":{"envelopeId":"0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45","recipientId":"2"}}'
    id: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45/2/2023-11-14T22:13:19.8230000Z'
    type: recipient-completed
