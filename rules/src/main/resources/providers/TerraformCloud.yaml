secret: the notification's token
sources:
  - https://github.com/hashicorp/terraform-docs-common/blob/03e4b3610c/website/docs/cloud-docs/api-docs/notification-configurations.mdx
provider:
  signatures:
    - algorithm: HmacSHA512
      value: {header: X-TFE-Notification-Signature}
  id:
    - "${payload.run_id}/${payload.notifications[0].run_status}/${payload.notifications[0].run_updated_at}"
    - "${payload.details.new_assessment_result.id}"
  type: ["${payload.notifications[0].trigger}", "${payload.trigger}"]
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-TFE-Notification-Signature: d3364befeb5b29402b10aad7c1ae648f6a1c92a6984658ce60a321855d0759b8e8d99274bdab2961c76277b455c98288384e108e18838392fa585320de79c18c
    body: '{"payload_version":1,"run_id":"run-1","notifications":[{"trigger":"run:completed","run_status":"applied","run_updated_at":"2023-11-14T22:13:20.000Z"}]}'
    id: 'run-1/applied/2023-11-14T22:13:20.000Z'
    type: 'run:completed'
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-TFE-Notification-Signature: '1721a44a7a9a34c162ae8cf96290a6ce8bb9eba7235bc923d04491bf77b89355ffa448d23369383e889583a1bb68a9db8f72e729bc7e5350e749ce22c7b7bfaf'
    body: '{"payload_version":"2","trigger":"assessment:drifted","details":{"new_assessment_result":{"id":"asmtres-1"}}}'
    id: asmtres-1
    type: 'assessment:drifted'
