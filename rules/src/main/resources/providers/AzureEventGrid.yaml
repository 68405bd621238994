secret: a token of your choice
setup: End the endpoint's URL with `?token=…`.
sources:
  - https://github.com/MicrosoftDocs/azure-docs/blob/main/articles/event-grid/end-point-validation-event-grid-events-schema.md
provider:
  signatures:
    - algorithm: Token
      value: {query: token}
    - algorithm: Token
      value: {header: Authorization, prefix: "Bearer "}
  batches: true
  cloudEvents: true
  id: ["${payload.id}"]
  type: ["${payload.eventType}"]
  handshakes:
    - ifPresent: {field: data.validationCode}
      when: event_type == 'Microsoft.EventGrid.SubscriptionValidationEvent'
      respond: {json: {validationResponse: "${payload.data.validationCode}"}}
vectors:
  - origin: Self
    secret: s3cret
    url: 'https://hermes.example/hooks/test?token=s3cret'
    headers:
      Content-Type: application/json
    body: '[{"id":"e-1","eventType":"Microsoft.Storage.BlobCreated","data":{}},{"id":"e-2","eventType":"Microsoft.Storage.BlobDeleted","data":{}}]'
    id: e-1
    type: Microsoft.Storage.BlobCreated
  - origin: Self
    secret: s3cret
    url: 'https://hermes.example/hooks/test?token=s3cret'
    headers:
      Content-Type: application/json
      aeg-event-type: SubscriptionValidation
    body: '[{"id":"v-1","eventType":"Microsoft.EventGrid.SubscriptionValidationEvent","data":{"validationCode":"512d38b6"}}]'
    handshake: true
    answer: '{"validationResponse":"512d38b6"}'
