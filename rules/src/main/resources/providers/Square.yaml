secret: the subscription's signature key
setup: It signs the URL.
sources:
  - https://github.com/square/square-python-sdk/blob/24302bac57/src/square/utils/webhooks_helper.py
  - https://github.com/square/square-python-sdk/blob/24302bac57/tests/integration/test_webhooks_helper.py
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: x-square-hmacsha256-signature}
      encoding: Base64
      signed: "{url}{body}"
  id: ["${payload.event_id}"]
  type: ["${payload.type}"]
vectors:
  - origin: Maker
    note: From the tests of the Python SDK.
    secret: Ibxx_5AKakO-3qeNVR61Dw
    url: https://webhook.site/679a4f3a-dcfa-49ee-bac5-9d0edad886b9
    headers:
      Content-Type: application/json
      x-square-hmacsha256-signature: GF4YkrJgGBDZ9NIYbNXBnMzqb2HoL4RW/S6vkZ9/2N4=
    body: '{"merchant_id":"MLEFBHHSJGVHD","type":"webhooks.test_notification","event_id":"ac3ac95b-f97d-458c-a6e6-18981597e05f","created_at":"2022-07-13T20:30:59.037339943Z","data":{"type":"webhooks","id":"bc368e64-01aa-407e-b46e-3231809b1129"}}'
    id: ac3ac95b-f97d-458c-a6e6-18981597e05f
    type: webhooks.test_notification
