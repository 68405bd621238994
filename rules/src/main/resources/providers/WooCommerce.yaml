secret: the webhook's secret
setup: 'Choose a secret of letters and digits: WooCommerce decodes HTML entities in it before signing. It sends no retries.'
sources:
  - https://github.com/woocommerce/woocommerce/blob/005405f709/plugins/woocommerce/includes/class-wc-webhook.php
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-WC-Webhook-Signature}
      encoding: Base64
  # The delivery id is a hash of the webhook's id and the current second.
  id: ["${headers['x-wc-webhook-delivery-id']}/${body_hash}"]
  type: ["${headers['x-wc-webhook-topic']}"]
  handshakes:
    - ifPresent: {field: webhook_id}
      when: "!('x-wc-webhook-topic' in headers) && size(payload) == 1"
      unsigned: true
      respond: {status: 200}
vectors:
  - origin: Self
    note: An order.
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-WC-Webhook-Topic: order.created
      X-WC-Webhook-Delivery-ID: '5d41402abc4b2a76b9719d911017c592'
      X-WC-Webhook-Signature: ag/ao9IlmSS8EUCvSTTdPWGpShHr37UotapOGouS6rY=
    body: '{"id":727,"status":"processing"}'
    id: '5d41402abc4b2a76b9719d911017c592/ee63f3b80cb1a93d78eb27be778c3c40'
    type: order.created
  - origin: Self
    note: Another order in the same second has the same delivery id.
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-WC-Webhook-Topic: order.created
      X-WC-Webhook-Delivery-ID: '5d41402abc4b2a76b9719d911017c592'
      X-WC-Webhook-Signature: '8YQayQilEsmAHPZaFPrP9rVjwr2f9Ki+mFX7HGH3oxo='
    body: '{"id":728,"status":"processing"}'
    id: '5d41402abc4b2a76b9719d911017c592/6bde50e049fc746c6bb25f9042e1355c'
    type: order.created
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/x-www-form-urlencoded
    body: webhook_id=9
    handshake: true
