secret: the event webhook's verification key
setup: Each element of its list is an event.
sources:
  - https://github.com/sendgrid/sendgrid-python/blob/76788e70a7/test/unit/test_eventwebhook.py
  - https://github.com/sendgrid/sendgrid-python/blob/76788e70a7/sendgrid/helpers/eventwebhook/eventwebhook_header.py
unconfirmed:
  - That a retry is signed with a new time.
provider:
  signatures:
    - algorithm: EcdsaSHA256
      value: {header: X-Twilio-Email-Event-Webhook-Signature}
      encoding: Base64
      time: {header: X-Twilio-Email-Event-Webhook-Timestamp}
      signed: "{time}{body}"
  batches: true
  id: ["${payload.sg_event_id}"]
  type: ["${payload.event}"]
vectors:
  - origin: Maker
    note: From the tests of the Python SDK.
    secret: MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE83T4O/n84iotIvIW4mdBgQ/7dAfSmpqIM8kF9mN1flpVKS3GRqe62gw+2fNNRaINXvVpiglSI8eNEc6wEA3F+g==
    now: 2020-09-14T19:41:42Z
    headers:
      Content-Type: application/json
      X-Twilio-Email-Event-Webhook-Timestamp: '1600112502'
      X-Twilio-Email-Event-Webhook-Signature: MEUCIGHQVtGj+Y3LkG9fLcxf3qfI10QysgDWmMOVmxG0u6ZUAiEAyBiXDWzM+uOe5W0JuG+luQAbPIqHh89M15TluLtEZtM=
    body: "[{\"email\":\"hello@world.com\",\"event\":\"dropped\",\"reason\":\"Bounced Address\",\"sg_event_id\":\"ZHJvcC0xMDk5NDkxOS1MUnpYbF9OSFN0T0doUTRrb2ZTbV9BLTA\",\"sg_message_id\":\"LRzXl_NHStOGhQ4kofSm_A.filterdrecv-p3mdw1-756b745b58-kmzbl-18-5F5FC76C-9.0\",\"smtp-id\":\"<LRzXl_NHStOGhQ4kofSm_A@ismtpd0039p1iad1.sendgrid.net>\",\"timestamp\":1600112492}]\r\n"
    id: ZHJvcC0xMDk5NDkxOS1MUnpYbF9OSFN0T0doUTRrb2ZTbV9BLTA
    type: dropped
