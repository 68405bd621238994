secret: the app's client secret
sources:
  - https://github.com/Shopify/shopify-app-js/tree/main/packages/apps/shopify-api/lib/webhooks
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-Shopify-Hmac-SHA256}
      encoding: Base64
    - algorithm: HmacSHA256
      value: {header: Shopify-Hmac-SHA256}
      encoding: Base64
  # An event id is shared by all deliveries of one action, so it is no id by itself.
  id:
    - ${headers['x-shopify-webhook-id']}
    - ${headers['shopify-webhook-id']}
    - ${headers['shopify-event-id']}/${body_hash}
  type:
    - ${headers['x-shopify-topic']}
    - ${headers['shopify-topic']}.${headers['shopify-action']}
    - ${headers['shopify-topic']}
vectors:
  - origin: Self
    secret: s3cret
    headers:
      Content-Type: application/json
      X-Shopify-Hmac-SHA256: '345RRmH4+CTVXZZri2XnAmv5eJqYakzne38+0QtzPgs='
      X-Shopify-Webhook-Id: w-1
      X-Shopify-Topic: orders/create
    body: '{"id":820982911946154500}'
    id: w-1
    type: orders/create
  - origin: Self
    secret: s3cret
    headers:
      Content-Type: application/json
      Shopify-Hmac-SHA256: '345RRmH4+CTVXZZri2XnAmv5eJqYakzne38+0QtzPgs='
      Shopify-Event-Id: e-1
      Shopify-Topic: Product
      Shopify-Action: update
    body: '{"id":820982911946154500}'
    id: e-1/aaa18b48ea45d39aa9b81281ab47657c
    type: Product.update
