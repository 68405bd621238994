secret: the endpoint's secret
setup: 'It sends [batches](#batches).'
sources:
  - https://github.com/gocardless/gocardless-pro-python/blob/d5c83f375d/gocardless_pro/webhooks.py
unconfirmed:
  - That a retry has the same body, byte for byte.
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: Webhook-Signature}
  id: ["${body_hash}"]
vectors:
  - origin: Maker
    note: From the tests of the Python client.
    secret: ED7D658C-D8EB-4941-948B-3973214F2D49
    headers:
      Content-Type: application/json
      Webhook-Signature: '2693754819d3e32d7e8fcb13c729631f316c6de8dc1cf634d6527f1c07276e7e'
    body: '{"events":[{"id":"EV00BD05S5VM2T","created_at":"2018-07-05T09:13:51.404Z","resource_type":"subscriptions","action":"created","links":{"subscription":"SB0003JJQ2MR06"},"details":{"origin":"api","cause":"subscription_created","description":"Subscription created via the API."},"metadata":{}},{"id":"EV00BD05TB8K63","created_at":"2018-07-05T09:13:56.893Z","resource_type":"mandates","action":"created","links":{"mandate":"MD000AMA19XGEC"},"details":{"origin":"api","cause":"mandate_created","description":"Mandate created via the API."},"metadata":{}}]}'
    id: a06a20a86802b35b6d4650ba0bd4fef1
