secret: the subscription's secret
setup: These are the webhooks of version 3.
sources:
  - https://github.com/PagerDuty/developer-docs/blob/94224391aa/docs/webhooks/04-Signatures.md
  - https://github.com/PagerDuty/go-pagerduty/blob/d34fb98c09/webhookv3/webhookv3_test.go
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-PagerDuty-Signature, separator: ",", prefix: v1=}
  id: ["${payload.event.id}"]
  type: ["${payload.event.event_type}"]
vectors:
  - origin: Maker
    note: From the tests of the Go client.
    secret: lDQHScfUeXUKaQRNF+8XIiDKZ7XX3itBAYzwU0TARw8lJqRnkKl2iB1anSb0Z+IK
    headers:
      Content-Type: application/json
      X-PagerDuty-Signature: v1=0c0b9495b893a39e70d1fea2fe11fbe0a825f88b9f67846f6cc07dd2bc5476cd
    body: '{"event":{"id":"01BWDWL3NYY7LUFPZCC28QUCMK","event_type":"incident.priority_updated","resource_type":"incident","occurred_at":"2021-04-26T17:36:27.458Z","agent":{"html_url":"https://acme.pagerduty.com/users/PLH1HKV","id":"PLH1HKV","self":"https://api.pagerduty.com/users/PLH1HKV","summary":"Tenex Engineer","type":"user_reference"},"client":null,"data":{"id":"PGR0VU2","type":"incident","self":"https://api.pagerduty.com/incidents/PGR0VU2","html_url":"https://acme.pagerduty.com/incidents/PGR0VU2","number":2,"status":"triggered","title":"A little bump in the road","service":{"html_url":"https://acme.pagerduty.com/services/PF9KMXH","id":"PF9KMXH","self":"https://api.pagerduty.com/services/PF9KMXH","summary":"API Service","type":"service_reference"},"assignees":[{"html_url":"https://acme.pagerduty.com/users/PTUXL6G","id":"PTUXL6G","self":"https://api.pagerduty.com/users/PTUXL6G","summary":"User 123","type":"user_reference"}],"escalation_policy":{"html_url":"https://acme.pagerduty.com/escalation_policies/PUS0KTE","id":"PUS0KTE","self":"https://api.pagerduty.com/escalation_policies/PUS0KTE","summary":"Default","type":"escalation_policy_reference"},"teams":[{"html_url":"https://acme.pagerduty.com/teams/PFCVPS0","id":"PFCVPS0","self":"https://api.pagerduty.com/teams/PFCVPS0","summary":"Engineering","type":"team_reference"}],"priority":{"html_url":"https://acme.pagerduty.com/account/incident_priorities","id":"PSO75BM","self":"https://api.pagerduty.com/priorities/PSO75BM","summary":"P1","type":"priority_reference"},"urgency":"high","conference_bridge":{"conference_number":1000,"conference_url":"https://example.com"},"resolve_reason":null}}}'
    id: '01BWDWL3NYY7LUFPZCC28QUCMK'
    type: incident.priority_updated
  - origin: Self
    note: Two signatures, as while a secret is rotated.
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-PagerDuty-Signature: v1=49b5308ad251a2ac4b763a7a729db3d8cd8a9b4c16389ad942297087a26aed4b,v1=990f966d847b91c7203a0b3be7e141d61325dffc76e7547a2f79a8f7080b6b3a
    body: '{"event":{"id":"01D","event_type":"incident.triggered"}}'
    id: '01D'
    type: incident.triggered
