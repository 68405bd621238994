secret: the auth token, or a shared key
sources:
  - https://github.com/twilio/twilio-node/blob/main/spec/validation.spec.js
  - https://www.twilio.com/docs/usage/webhooks/webhook-shared-keys
provider:
  signatures:
    - algorithm: HmacSHA1
      value: {header: X-Twilio-Signature}
      encoding: Base64
      signed: "{url}{fields}"
      fields: {distinctValues: true}
      bodyHash: {query: bodySHA256}
    - algorithm: HmacSHA256
      value: {header: X-Twilio-Signature}
      encoding: Base64
      signed: "{url}{fields}"
      fields: {distinctValues: true}
      bodyHash: {query: bodySHA256}
  id: ["${headers['i-twilio-idempotency-token']}"]
  answers:
    # Twilio reads the answer as TwiML.
    - ifPresent: {header: User-Agent, prefix: TwilioProxy}
      respond: {contentType: text/xml, text: <Response/>}
vectors:
  - origin: Maker
    secret: '12345'
    url: 'https://mycompany.com/myapp.php?foo=1&bar=2'
    headers:
      Content-Type: application/x-www-form-urlencoded
      X-Twilio-Signature: RSOYDt4T1cUTdK1PDd93/VVr8B8=
    body: 'CallSid=CA1234567890ABCDE&Digits=1234&From=%2B14158675309&To=%2B18005551212&Caller=%2B14158675309'
  - origin: Maker
    secret: '12345'
    url: 'https://mycompany.com/myapp.php?foo=1&bar=2'
    headers:
      Content-Type: application/x-www-form-urlencoded
      X-Twilio-Signature: IK+Dwps556ElfBT0I3Rgjkr1wJU=
    body: 'Sid=CA123&SidAccount=AC123&Digits=5678&Digits=1234'
  - origin: Maker
    secret: '12345'
    url: 'https://mycompany.com/myapp.php?foo=1&bar=2&bodySHA256=0a1ff7634d9ab3b95db5c9a2dfe9416e41502b283a80c7cf19632632f96e6620'
    headers:
      Content-Type: application/json
      X-Twilio-Signature: a9nBmqA0ju/hNViExpshrM61xv4=
    body: '{"property": "value", "boolean": true}'
  - origin: Self
    secret: shared
    url: 'https://mycompany.com/myapp.php?foo=1&bar=2'
    headers:
      Content-Type: application/x-www-form-urlencoded
      User-Agent: TwilioProxy/1.1
      I-Twilio-Idempotency-Token: t-1
      X-Twilio-Webhooks-Signature-Settings: 'key=k1,algorithm=HMAC_SHA256'
      X-Twilio-Signature: vUtadsEidvmfsFk9gR8wOCX0sJffRtb8kQRprQCMx8Q=
    body: 'To=%2B1&Body=hi'
    id: t-1
    answer: '<Response/>'
