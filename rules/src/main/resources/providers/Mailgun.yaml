secret: the HTTP webhook signing key
setup: The signature covers only a time and a token, not the event, and is removed from the stored body.
sources:
  - https://github.com/mailgun/mailgun-go/blob/d7f2dd4369/webhooks.go
unconfirmed:
  - That a retry is signed with a new time.
  - "That an event's `id` is unique only within a day, which is why its time is added."
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {field: signature.signature}
      time: {field: signature.timestamp}
      signed: "{time}{field:signature.token}"
  id: ["${payload['event-data'].id}/${int(payload['event-data'].timestamp)}"]
  type: ["${payload['event-data'].event}"]
  repeatsDiffer: true   # by signature
vectors:
  - origin: Self
    secret: s3cret-for-tests
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
    body: '{"signature":{"timestamp":"1700000000","token":"a8ce0edb2dd8301dee6c2405235584e45aa91d1e9f979f3de0","signature":"44dfe853ef1fd2cfddbc540d722efe4f4def61929c0ce78dbafa1a10811775ee"},"event-data":{"id":"DACSsAdVSeGpLid7TN03WA","timestamp":1699999998.25,"event":"delivered"}}'
    id: DACSsAdVSeGpLid7TN03WA/1699999998
    type: delivered
