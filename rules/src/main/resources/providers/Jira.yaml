secret: the admin webhook's secret
setup: Ids are unique within one site, so give each site a collector.
sources:
  - https://mrrefactoring.github.io/jira.js/api/interfaces/webhooks.WebhookHeaders.html
  - https://github.com/n8n-io/n8n/pull/8822
unconfirmed:
  - The headers, which are taken from client libraries and not from Atlassian's own page.
  - "The maker's vector is taken from other projects that quote it."
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-Hub-Signature, prefix: sha256=}
  id: ["${headers['x-atlassian-webhook-identifier']}"]
  type: ["${payload.webhookEvent}"]
vectors:
  - origin: Maker
    note: The example of Atlassian's webhook guides, as other projects quote it.
    secret: It's a Secret to Everybody
    headers:
      X-Hub-Signature: sha256=a4771c39fbe90f317c7824e83ddef3caae9cb3d976c214ace1f2937e133263c9
    body: 'Hello World!'
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Atlassian-Webhook-Identifier: '4711'
      X-Hub-Signature: sha256=811662bd53a8b8a311509526d221f9ce36a83d0be1f77176e1c37981bb514e28
    body: '{"timestamp":1700000000000,"webhookEvent":"jira:issue_created","issue":{"key":"OPS-1"}}'
    id: '4711'
    type: 'jira:issue_created'
