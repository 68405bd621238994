secret: the webhook's secret
setup: It also serves for Bitbucket Data Center.
sources:
  - https://confluence.atlassian.com/bitbucketserver089/event-payload-1236435931.html
  - https://github.com/runatlantis/atlantis/issues/474
unconfirmed:
  - That the signature is laid out as Jira's is.
  - That a retry keeps its `X-Request-Id`.
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-Hub-Signature, prefix: sha256=}
  id: ["${headers['x-request-id']}"]
  type: ["${headers['x-event-key']}"]
  handshakes:   # "Test connection" is not signed.
    - ifPresent: {header: X-Event-Key, prefix: "diagnostics:"}
      when: headers['x-event-key'] == 'diagnostics:ping'
      unsigned: true
      respond: {status: 200}
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Event-Key: 'repo:refs_changed'
      X-Request-Id: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45'
      X-Hub-Signature: sha256=cb103b2b4380b1ca57f294e93173db16bcf903e789b184e58040a9fb071c76af
    body: '{"eventKey":"repo:refs_changed","changes":[]}'
    id: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45'
    type: 'repo:refs_changed'
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Event-Key: 'diagnostics:ping'
      X-Request-Id: '0b6a4c1e-52f3-4d7a-9c08-3e1f7a2b6d45'
    body: '{"test": true}'
    handshake: true
