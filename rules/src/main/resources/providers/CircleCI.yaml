secret: the webhook's secret token
sources:
  - https://github.com/circleci/circleci-docs/blob/019b6996a6/docs/guides/modules/integration/pages/outbound-webhooks.adoc
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: circleci-signature, separator: ",", prefix: v1=}
  id: ["${payload.id}"]
  type: ["${headers['circleci-event-type']}"]
vectors:
  - origin: Maker
    note: From the guide.
    secret: hunter123
    headers:
      circleci-signature: v1=9be2242094a9a8c00c64306f382a7f9d691de910b4a266f67bd314ef18ac49fa
    body: an-important-request-payload
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      circleci-event-type: workflow-completed
      circleci-signature: v1=3eab0fdb75ea8046eb94e1bf066e31cdf6b514d4659ee45614ffa956f445d432
    body: '{"id":"0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45","type":"workflow-completed","workflow":{"status":"success"}}'
    id: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45'
    type: workflow-completed
