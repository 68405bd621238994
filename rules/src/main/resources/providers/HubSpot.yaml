secret: the app's client secret
setup: It signs the URL, so keep percent-encoded characters out of it. Each element of its list is an event.
sources:
  - https://github.com/HubSpot/hubspot-api-nodejs/blob/395cd9bf3b/src/utils/signature.ts
unconfirmed:
  - "The fields in the id of an association's event. The maker's vector is taken from other projects that quote it."
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-HubSpot-Signature-v3}
      encoding: Base64
      time: {header: X-HubSpot-Request-Timestamp}
      timeFormat: Milliseconds
      signed: "{method}{url}{body}{time}"
  batches: true
  # eventId alone is not unique. A workflow's webhook has none of these fields, and so no id.
  id:
    - "${payload.portalId}/${payload.subscriptionId}/${payload.eventId}/${payload.objectId}/${payload.occurredAt}"
    - "${payload.portalId}/${payload.subscriptionId}/${payload.eventId}/${payload.fromObjectId}-${payload.toObjectId}/${payload.occurredAt}"
  type: ["${payload.subscriptionType}"]
  repeatsDiffer: true   # by attemptNumber
vectors:
  - origin: Maker
    note: The example of HubSpot's guide to validating requests, as other projects quote it.
    secret: cfc68c0b-4b4e-4ef8-b764-95350e4ea479
    now: 2025-07-15T21:12:02Z
    url: https://webhook.site/335453f5-94b3-49d9-b684-a55354d4b8df
    headers:
      Content-Type: application/json
      X-HubSpot-Request-Timestamp: '1752613922216'
      X-HubSpot-Signature-v3: gbj1XPRvUt0noT7i7fXfTzOD4sLzQmf0VT28ZYq0EYg=
    body: '[{"eventId":531833541,"subscriptionId":3923621,"portalId":48807704,"appId":16111050,"occurredAt":1752613920733,"subscriptionType":"contact.creation","attemptNumber":0,"objectId":138017612137,"changeFlag":"CREATED","changeSource":"CRM_UI","sourceId":"userId:76023669"}]'
    id: '48807704/3923621/531833541/138017612137/1752613920733'
    type: contact.creation
  - origin: Self
    note: Its retry.
    secret: s3cret-for-tests
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      X-HubSpot-Request-Timestamp: '1700000000000'
      X-HubSpot-Signature-v3: ZnjnLE9gMX+JzqzpyB7HLHxTwsM5WfmE+I+Br1znenQ=
    body: '[{"eventId":531833541,"subscriptionId":3923621,"portalId":48807704,"appId":16111050,"occurredAt":1752613920733,"subscriptionType":"contact.creation","attemptNumber":1,"objectId":138017612137,"changeFlag":"CREATED","changeSource":"CRM_UI","sourceId":"userId:76023669"}]'
    id: '48807704/3923621/531833541/138017612137/1752613920733'
    type: contact.creation
  - origin: Self
    note: A workflow's webhook.
    secret: s3cret-for-tests
    now: 2023-11-14T22:13:20Z
    headers:
      Content-Type: application/json
      X-HubSpot-Request-Timestamp: '1700000000000'
      X-HubSpot-Signature-v3: d77JSjHNr2srbgKoTDv13sCFhos36boEV4HvYhyws+k=
    body: '{"portalId":1,"objectType":"COMPANY","objectId":7}'
