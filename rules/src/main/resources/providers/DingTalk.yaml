secret: the signing token
setup: Put the aes_key into `decryptionKeyRefs`.
sources:
  - https://github.com/open-dingtalk/DingTalk-Callback-Crypto
provider:
  # DingTalk has two names for each.
  signatures:
    - algorithm: SHA1
      value: {query: msg_signature}
      time: {query: timeStamp}
      signed: "{secret}{time}{query:nonce}{ciphertext}"
      sortParts: true
    - algorithm: SHA1
      value: {query: msg_signature}
      time: {query: timestamp}
      signed: "{secret}{time}{query:nonce}{ciphertext}"
      sortParts: true
    - algorithm: SHA1
      value: {query: signature}
      time: {query: timeStamp}
      signed: "{secret}{time}{query:nonce}{ciphertext}"
      sortParts: true
    - algorithm: SHA1
      value: {query: signature}
      time: {query: timestamp}
      signed: "{secret}{time}{query:nonce}{ciphertext}"
      sortParts: true
  encryption: {cipher: WeChatFrame, ciphertext: [{field: encrypt}], receiverParam: ownerKey}
  params:
    - {name: ownerKey, description: "the app's AppKey or SuiteKey, or the CorpId for a callback that was registered by API"}
  tolerance: 1h
  id: ["${payload.eventId}"]
  type: ["${payload.EventType}"]
  handshakes:
    - when: event_type in ['check_url', 'check_create_suite_url', 'check_update_suite_url']
      encrypt: success
      respond: &encrypted
        json:
          msg_signature: ${steps.encrypted.query.msg_signature}
          timeStamp: ${steps.encrypted.query.timeStamp}
          nonce: ${steps.encrypted.query.nonce}
          encrypt: ${steps.encrypted.payload.encrypt}
  answers:
    - encrypt: success
      respond: *encrypted
vectors:
  - origin: Maker
    secret: mryue
    decryptionKey: Yue0EfdN5900c1ce5cf6A152c63DDe1808a60c5ecd7
    params:
      ownerKey: ding6ccabc44d2c8d38b
    now: '2020-12-15T03:11:36Z'
    url: 'https://hermes.example/hooks/test?signature=03044561471240d4a14bb09372dfcfd4fd0e40cb&timestamp=1608001896814&nonce=WL4PK6yA'
    headers:
      Content-Type: application/json
    body: '{"encrypt":"0vJiX6vliEpwG3U45CtXqi+m8PXbQRARJ8p8BbDuD1EMTDf0jKpQ79QS93qEk7XHpP6u+oTTrd15NRPvNvmBKyDCYxxOK+HZeKju4yhELOFchzNukR+t8SB/qk4ROMu3"}'
    handshake: true
  - origin: Self
    secret: mryue
    decryptionKey: Yue0EfdN5900c1ce5cf6A152c63DDe1808a60c5ecd7
    params:
      ownerKey: ding6ccabc44d2c8d38b
    now: '2023-11-14T22:13:20Z'
    url: 'https://hermes.example/hooks/test?msg_signature=1782fc4ba0e82a78a03f0e603d5b597f7578411d&timeStamp=1700000000&nonce=n1'
    headers:
      Content-Type: application/json
    body: '{"encrypt":"8V9Vps/NOE8w+VLhfo7zHqp+apMs7VZ+dOnnu+Ly8H3ba7pkzKNsItzCI4qSZJA2k1q5qw5Ie7jE0YXtULtBnDHOGl/SiBvmu2ahL+uD8q6aNDWq5/ztc0yyR1UuwAjk"}'
    id: e-1
    type: user_add_org
