secret: 'nothing: Google''s keys are fetched'
setup: Enable authentication on the push subscription.
sources:
  - https://cloud.google.com/pubsub/docs/authenticate-push-subscriptions
provider:
  signatures:
    - algorithm: Jwt
      value: {header: Authorization, prefix: "Bearer "}
      keyUrl: {url: "https://www.googleapis.com/oauth2/v3/certs"}
      claims:
        iss: ["https://accounts.google.com", accounts.google.com]
        aud: ["{param:audience}"]
        email: ["{param:serviceAccount}"]
        email_verified: ["true"]
  params:
    - {name: audience, description: "the subscription's audience, which by default is its push URL"}
    - {name: serviceAccount, description: the email address of the subscription's service account}
  # A message's id is unique only within its topic.
  id:
    - ${payload.subscription}/${payload.message.messageId}
    - ${headers['x-goog-pubsub-subscription-name']}/${headers['x-goog-pubsub-message-id']}
  type: ["${payload.message.attributes.eventType}"]
  # Retries count up deliveryAttempt.
  repeatsDiffer: true
vectors:
  - origin: Self
    params:
      audience: 'https://hermes.example/hooks/test'
      serviceAccount: 'push@shop.iam.gserviceaccount.com'
    fetched: '{"keys":[{"kty":"RSA","kid":"k1","use":"sig","n":"xH3iB1x8GckKLcCP9Lo6Xls-loOEptw0hlRTcJxBmt4spuYxWxTGL9Jkz2E02o1ydQ0GXSdf7454sJGgm60UTYvdb_i7oClgFz5INjnP2gLMFL537f2gvLWs-wGgjn2efkk8X7I3PyGnuNi47fe_mj2z5X8zk_T5scNaQKlsf6_kHQUQQDd_J-C7iiR21pZuWzD_u10NJSyO9RWrazr0K50NujWW3h4L-OuemEv3zFziH7pn249AqCfG0PsNA4vZW_yyBEOQ4YngCKGCGu1HGMcj8kKESof_RW5-qauR9TSTFzMp1rqd9WsV-cAUX0JB-gnhqX-PODROthgRqjTyQQ","e":"AQAB"}]}'
    now: '2023-11-14T22:13:20Z'
    headers:
      Content-Type: application/json
      Authorization: Bearer eyJhbGciOiJSUzI1NiIsImtpZCI6ImsxIiwidHlwIjoiSldUIn0.eyJhdWQiOiJodHRwczovL2hlcm1lcy5leGFtcGxlL2hvb2tzL3Rlc3QiLCJlbWFpbCI6InB1c2hAc2hvcC5pYW0uZ3NlcnZpY2VhY2NvdW50LmNvbSIsImVtYWlsX3ZlcmlmaWVkIjp0cnVlLCJpYXQiOjE3MDAwMDAwMDAsImV4cCI6MTcwMDAwMzYwMCwiaXNzIjoiaHR0cHM6Ly9hY2NvdW50cy5nb29nbGUuY29tIn0.wcmSZ3f7EYQPucMPZaRaHGoP-PFjTubZXflIT5iZARLzsD0fjSujG58jPwpyNSa7XvW6qqYmU9D-Y04FBV7LHqOWiZMXPXmjEWKKWJhQnWVIlczMp4V90SNh556dud_xffbiGmtGGDk29r0mKf7ZQs8xe1NvNcaTNNZOEbX-pGskUqMo0Db6HgXG71P_2vXhq8XnTeTS7RtkxrWWYgJvRBzCDDXlIZhnFFyCPAQhxWVOEz43960j5uI9IV6-WfJhknuHHpGraaTqipIePWlHwUXaW-P6qM1l4kyI1LGIC4Eby9I88zBz6bAwBzXs0Qz40zj2YZUkwROEsY9RXAW4CQ
    body: '{"message":{"data":"aGk=","messageId":"42","attributes":{"eventType":"OBJECT_FINALIZE"}},"subscription":"projects/shop/subscriptions/hermes"}'
    id: projects/shop/subscriptions/hermes/42
    type: OBJECT_FINALIZE
