secret: the webhook's token
sources:
  - https://github.com/buildkite/go-buildkite/blob/62b6fcf322/webhook.go
  - https://github.com/buildkite/go-buildkite/blob/62b6fcf322/webhook_test.go
unconfirmed:
  - That a retry has the same body, byte for byte.
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-Buildkite-Signature, separator: ",", prefix: signature=}
      time: {header: X-Buildkite-Signature, separator: ",", prefix: timestamp=}
      signed: "{time}.{body}"
    - algorithm: Token
      value: {header: X-Buildkite-Token}
  id: ["${body_hash}"]
  type: ["${payload.event}"]
vectors:
  - origin: Maker
    note: From the tests of the Go client.
    secret: '29b1ff5779c76bd48ba6705eb99ff970'
    now: 2022-01-13T13:33:57Z
    headers:
      Content-Type: application/json
      X-Buildkite-Signature: timestamp=1642080837,signature=582d496ac2d869dd97a3101c4cda346288c49a742592daf582ec64c86449f79c
    body: '{"event":"ping","service":{"id":"c9f8372d-c0cd-43dc-9274-768a875cf6ca","provider":"webhook","settings":{"url":"https://server.com/webhooks"}},"organization":{"id":"49801950-1df0-474f-bb56-ad6a930c5cb9","graphql_id":"T3JnYW5pemF0aW9uLS0tZTBmMzk3MgsTksGkxOWYtZTZjNzczZTJiYjEy","url":"https://api.buildkite.com/v2/organizations/acme-inc","web_url":"https://buildkite.com/acme-inc","name":"ACME Inc","slug":"acme-inc","agents_url":"https://api.buildkite.com/v2/organizations/acme-inc/agents","emojis_url":"https://api.buildkite.com/v2/organizations/acme-inc/emojis","created_at":"2021-02-03T20:34:10.486Z","pipelines_url":"https://api.buildkite.com/v2/organizations/acme-inc/pipelines"},"sender":{"id":"c9f8372d-c0cd-43dc-9269-bcbb7f308e3f","name":"ACME Man"}}'
    id: d8f13f8dbfc7275a51a616942a049e29
    type: ping
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Buildkite-Token: s3cret-for-tests
    body: '{"event":"build.finished","build":{"id":"0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45","state":"passed"}}'
    id: '2db9f046a94413ff6f6e7b43406f32ec'
    type: build.finished
