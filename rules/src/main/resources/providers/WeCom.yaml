secret: the Token
setup: Put the EncodingAESKey into `decryptionKeyRefs`.
sources:
  - WeCom's WXBizMsgCrypt library, with its sample program, as copied in public repositories
provider:
  signatures:
    - algorithm: SHA1
      value: {query: msg_signature}
      time: {query: timestamp}
      signed: "{secret}{time}{query:nonce}{ciphertext}"
      sortParts: true
  encryption:
    cipher: WeChatFrame
    ciphertext: [{field: xml.Encrypt}, {field: encrypt}, {query: echostr}]
    receiverParam: receiverId
  params:
    - {name: receiverId, description: the CorpID or SuiteID, optional: true}
  # An event has no id, and its retry has the same plain text.
  id: ["${payload.xml.MsgId}", "${payload.msgid}", "${body_hash}"]
  type:
    - ${payload.xml.Event}.${payload.xml.ChangeType}
    - ${payload.xml.Event}
    - ${payload.xml.MsgType}
    - ${payload.xml.InfoType}
    - ${payload.msgtype}
  handshakes:
    - method: GET
      ifPresent: {query: echostr}
      respond: {text: "${payload}"}
  answers:
    # A suite's notices need this word. For a message, any body would be a reply to its user.
    - ifPresent: {field: xml.InfoType}
      respond: {text: success}
    - respond: {}
vectors:
  - origin: Maker
    secret: QDG6eK
    decryptionKey: jWmYm7qr5nMoAUwZRjGtBxmz3KA1tkAj3ykkR6q2B2C
    params:
      receiverId: wx5823bf96d3bd56c7
    now: '2014-09-02T12:10:00Z'
    url: 'https://hermes.example/hooks/test?msg_signature=477715d11cdb4164915debcba66cb864d751f3e6&timestamp=1409659813&nonce=1372623149'
    headers:
      Content-Type: text/xml
    body: '<xml><ToUserName><![CDATA[wx5823bf96d3bd56c7]]></ToUserName><Encrypt><![CDATA[RypEvHKD8QQKFhvQ6QleEB4J58tiPdvo+rtK1I9qca6aM/wvqnLSV5zEPeusUiX5L5X/0lWfrf0QADHHhGd3QczcdCUpj911L3vg3W/sYYvuJTs3TUUkSUXxaccAS0qhxchrRYt66wiSpGLYL42aM6A8dTT+6k4aSknmPj48kzJs8qLjvd4Xgpue06DOdnLxAUHzM6+kDZ+HMZfJYuR+LtwGc2hgf5gsijff0ekUNXZiqATP7PF5mZxZ3Izoun1s4zG4LUMnvw2r+KqCKIw+3IQH03v+BCA9nMELNqbSf6tiWSrXJB3LAVGUcallcrw8V2t9EL4EhzJWrQUax5wLVMNS0+rUPA3k22Ncx4XXZS9o0MBH27Bo6BpNelZpS+/uh9KsNlY6bHCmJU9p8g7m3fVKn28H3KDYA5Pl/T8Z1ptDAVe0lXdQ2YoyyH2uyPIGHBZZIs2pDBS8R07+qN+E7Q==]]></Encrypt><AgentID><![CDATA[218]]></AgentID></xml>'
    id: '4561255354251345929'
    type: text
    answer: ''
  - origin: Maker
    secret: QDG6eK
    decryptionKey: jWmYm7qr5nMoAUwZRjGtBxmz3KA1tkAj3ykkR6q2B2C
    params:
      receiverId: wx5823bf96d3bd56c7
    now: '2014-09-02T12:10:00Z'
    method: GET
    url: 'https://hermes.example/hooks/test?msg_signature=5c45ff5e21c57e6ad56bac8758b79b1d9ac89fd3&timestamp=1409659589&nonce=263014780&echostr=P9nAzCzyDtyTWESHep1vC5X9xho%2FqYX3Zpb4yKa9SKld1DsH3Iyt3tP3zNdtp%2B4RPcs8TgAE7OaBO%2BFZXvnaqQ%3D%3D'
    handshake: true
    answer: '1616140317555161061'
