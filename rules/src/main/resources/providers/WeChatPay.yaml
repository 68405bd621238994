secret: WeChat Pay's public key, or its platform certificates
setup: Put the APIv3 key into `decryptionKeyRefs`.
sources:
  - https://github.com/wechatpay-apiv3/wechatpay-java/tree/main/core/src/main/java/com/wechat/pay/java/core/notification
provider:
  signatures:
    - algorithm: RsaSHA256
      value: {header: Wechatpay-Signature}
      encoding: Base64
      time: {header: Wechatpay-Timestamp}
      signed: "{time}\n{header:Wechatpay-Nonce}\n{body}\n"
  encryption:
    cipher: AesGcm
    ciphertext: [{field: resource.ciphertext}]
    nonce: {field: resource.nonce}
    associatedData: {field: resource.associated_data}
    into: resource
  id: ["${payload.id}"]
  type: ["${payload.event_type}"]
  answers:
    - respond: {status: 204}
vectors:
  - origin: Self
    note: The tests also have wechatpay-java verify and decrypt this request.
    secret: |
      -----BEGIN PUBLIC KEY-----
      MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAxH3iB1x8GckKLcCP9Lo6
      Xls+loOEptw0hlRTcJxBmt4spuYxWxTGL9Jkz2E02o1ydQ0GXSdf7454sJGgm60U
      TYvdb/i7oClgFz5INjnP2gLMFL537f2gvLWs+wGgjn2efkk8X7I3PyGnuNi47fe/
      mj2z5X8zk/T5scNaQKlsf6/kHQUQQDd/J+C7iiR21pZuWzD/u10NJSyO9RWrazr0
      K50NujWW3h4L+OuemEv3zFziH7pn249AqCfG0PsNA4vZW/yyBEOQ4YngCKGCGu1H
      GMcj8kKESof/RW5+qauR9TSTFzMp1rqd9WsV+cAUX0JB+gnhqX+PODROthgRqjTy
      QQIDAQAB
      -----END PUBLIC KEY-----
    decryptionKey: '0123456789abcdef0123456789abcdef'
    now: '2023-11-14T22:13:20Z'
    headers:
      Content-Type: application/json
      Wechatpay-Serial: PUB_KEY_ID_1
      Wechatpay-Timestamp: '1700000000'
      Wechatpay-Nonce: n1
      Wechatpay-Signature: Z64Qk1jqMzvReuEdhqFyX8ZHvdfzIbjymcDscp/WpGD7PWVlxGQjmJogGEZ/jyGLYQsWZjkKdhwTEuVUK0quoGhlHs6GfqnHJbpRhk7fBo94e8aFsHyF78Bb/VZZA5Fbsuy/fXuTygib9ZIxoNrRKTycNDdiTbNWTaUtweU8tXHmIQt/MRi+rum8TQurFbx/ucHLnyjIVpJV3DOdEBVIfb2yl6T3O5+tkU0jIceC5gKPr76+fTmor+LDEKh4kDim5m3ijEiEPM48OjvdeE5+OyycZk34uTabkvh/fuV90PfUW6MnPgYy6MPteUXva+FJtvJpuy4q24NI6cRMJFISFw==
    body: '{"id":"EV-1","create_time":"2023-11-15T06:13:20+08:00","resource_type":"encrypt-resource","event_type":"TRANSACTION.SUCCESS","summary":"支付成功","resource":{"algorithm":"AEAD_AES_256_GCM","ciphertext":"DUcclrHBE5NffFMk6pzEyhVuyljh08OCSEFKdnEava65fhJZ2IIKTOmhTuH/nvQRiPGlhcWuMZYBUEE0DAcE","associated_data":"transaction","nonce":"fdasflkja484"}}'
    id: EV-1
    type: TRANSACTION.SUCCESS
    payload:
      resource:
        out_trade_no: '4711'
        trade_state: SUCCESS
    answer: ''
