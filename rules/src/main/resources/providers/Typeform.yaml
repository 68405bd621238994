secret: the webhook's secret
sources:
  - https://trigger.dev/docs/webhooks/providers/typeform
  - https://gist.github.com/picsoung/b56e19fbd979c7b30ff50a5e546ffa62
unconfirmed:
  - All of it, which is taken from other projects' descriptions.
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: Typeform-Signature, prefix: sha256=}
      encoding: Base64
  id: ["${payload.event_id}"]
  type: ["${payload.event_type}"]
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      Typeform-Signature: sha256=aUa3Q1ZUKz+nNIXl/NKvTqScsPInG8yHpJdIZnOaeUA=
    body: '{"event_id":"01HF7YAT00","event_type":"form_response","form_response":{"form_id":"lT4Z3j"}}'
    id: '01HF7YAT00'
    type: form_response
