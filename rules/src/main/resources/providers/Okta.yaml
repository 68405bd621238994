secret: the event hook's authentication secret
setup: 'Set the authentication field to `Authorization`. It sends [batches](#batches), and retries only once.'
sources:
  - https://github.com/okta/okta-developer-docs/blob/021698357f/packages/@okta/vuepress-site/docs/concepts/event-hooks/index.md
provider:
  signatures:
    - algorithm: Token
      value: {header: Authorization}
  id: ["${payload.eventId}"]
  type: ["${payload.eventType}"]
  handshakes:
    - method: GET
      ifPresent: {header: X-Okta-Verification-Challenge}
      respond: {json: {verification: "${headers['x-okta-verification-challenge']}"}}
  answers:
    - respond: {status: 204}
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      Authorization: s3cret-for-tests
    body: '{"eventType":"com.okta.event_hook","eventId":"0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45","data":{"events":[{"uuid":"f790999f","eventType":"user.session.start"}]}}'
    id: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45'
    type: com.okta.event_hook
  - origin: Self
    secret: s3cret-for-tests
    method: GET
    headers:
      Authorization: s3cret-for-tests
      X-Okta-Verification-Challenge: ZCsJ1
    handshake: true
    answer: '{"verification":"ZCsJ1"}'
