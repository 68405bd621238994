secret: the webhook's whole auth header
setup: Prefer the payload format `CloudEvents`, in which every event has an id.
sources:
  - https://github.com/goharbor/website/blob/9f010ab1c8/docs/working-with-projects/project-configuration/configure-webhooks.md
unconfirmed:
  - That the auth header is sent as `Authorization`, unchanged.
  - "That a retry has the same body, byte for byte."
provider:
  signatures:
    - algorithm: Token
      value: {header: Authorization}
  # Two pulls in one second are the same bytes, so a pull has no id.
  id: ["${payload.type == 'PULL_ARTIFACT' ? '' : string(payload.occur_at)}/${body_hash}"]
  type: ["${payload.type}"]
  cloudEvents: true
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      Authorization: s3cret-for-tests
    body: '{"type":"PUSH_ARTIFACT","occur_at":1700000000,"operator":"ci","event_data":{"resources":[{"tag":"1.0"}]}}'
    id: '1700000000/b7648cdb3851e0c7e69ce70ec795441f'
    type: PUSH_ARTIFACT
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      Authorization: s3cret-for-tests
    body: '{"type":"PULL_ARTIFACT","occur_at":1700000000,"operator":"ci","event_data":{"resources":[{"tag":"1.0"}]}}'
    type: PULL_ARTIFACT
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/cloudevents+json
      Authorization: s3cret-for-tests
    body: '{"specversion":"1.0","id":"0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45","source":"/projects/1/webhook/policies/1","type":"harbor.artifact.pushed","datacontenttype":"application/json","data":{"resources":[]}}'
    id: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45'
    type: harbor.artifact.pushed
