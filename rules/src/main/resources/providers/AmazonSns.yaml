secret: 'nothing: Amazon''s certificate is fetched'
setup: Leave raw message delivery off, since raw messages are unsigned. Hermes confirms the subscription.
sources:
  - https://github.com/aws/aws-js-sns-message-validator/blob/master/index.js
provider:
  # No time is checked: Timestamp is when the message was published, and MessageId tells a repeat.
  signatures:
    - &version2
      algorithm: RsaSHA256
      value: {field: Signature}
      encoding: Base64
      signed: "{fields}\n"
      fields:
        of: Json
        only: [Message, MessageId, Subject, SubscribeURL, Timestamp, Token, TopicArn, Type]
        pair: "\n"
        separator: "\n"
      keyUrl:
        from: {field: SigningCertURL}
        # Only regions: sns.s3-us-west-2.amazonaws.com would be somebody's bucket.
        # And no query: the same host serves the API, whose answers quote what any customer wrote.
        pattern: 'https://sns\.[a-z]{2,4}(-[a-z]+)+-\d+\.amazonaws\.com(\.cn)?/[\w-]+\.pem'
    - <<: *version2
      algorithm: RsaSHA1
  params:
    - {name: topicArn, description: "the topic's ARN, or several with commas, since Amazon signs for anyone's topic", equals: {field: TopicArn}}
  contentType: application/json
  id: ["${payload.MessageId}"]
  type: ["${payload.Type}"]
  handshakes:
    - ifPresent: {field: SubscribeURL}
      when: event_type == 'SubscriptionConfirmation'
      visit: {field: SubscribeURL}
      respond: {}
vectors:
  - origin: Self
    params:
      topicArn: 'arn:aws:sns:eu-west-1:123456789012:orders'
    fetched: |
      -----BEGIN PUBLIC KEY-----
      MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAxH3iB1x8GckKLcCP9Lo6
      Xls+loOEptw0hlRTcJxBmt4spuYxWxTGL9Jkz2E02o1ydQ0GXSdf7454sJGgm60U
      TYvdb/i7oClgFz5INjnP2gLMFL537f2gvLWs+wGgjn2efkk8X7I3PyGnuNi47fe/
      mj2z5X8zk/T5scNaQKlsf6/kHQUQQDd/J+C7iiR21pZuWzD/u10NJSyO9RWrazr0
      K50NujWW3h4L+OuemEv3zFziH7pn249AqCfG0PsNA4vZW/yyBEOQ4YngCKGCGu1H
      GMcj8kKESof/RW5+qauR9TSTFzMp1rqd9WsV+cAUX0JB+gnhqX+PODROthgRqjTy
      QQIDAQAB
      -----END PUBLIC KEY-----
    headers:
      Content-Type: 'text/plain; charset=UTF-8'
    body: '{"Type":"Notification","MessageId":"m-1","Subject":"Order","Message":"{\"order\":4711}","TopicArn":"arn:aws:sns:eu-west-1:123456789012:orders","Timestamp":"2023-11-14T22:13:20.000Z","SignatureVersion":"2","Signature":"k8vulw1i0iTJJuSK8HZf2KjC2JvAiSkrbGuHEoibyDbCbmzCB6Z3MXf5U5lsOKLUJD68Qd096Js1ro8nsnMMQaeYk/ku5bZlXPTsZ+MCQRJAuq4HNkn48h3e/U7qZ1QoR+/60aAKP00CGA/Qs9giDskYLCD3xp1E+G+sd1hPlZ6y0mFy8bwWb65Wh0uhGHvtadBqnzsXuDCvwlhji6Xmh8wPTL/9XcVZ9FUNvLNmD2k8mz8VOMB8xdo9c4DkejHgcA8uhe/pRQnJ5HieSSmi9czpRPuqJG3fkQph5yF0vQDdUv2ZqpyhH/DjRLVmpll/emn4oLXalEUTaFrrFZft1g==","SigningCertURL":"https://sns.eu-west-1.amazonaws.com/SimpleNotificationService-0123abcd.pem"}'
    id: m-1
    type: Notification
  - origin: Self
    params:
      topicArn: 'arn:aws:sns:eu-west-1:123456789012:orders'
    fetched: |
      -----BEGIN PUBLIC KEY-----
      MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAxH3iB1x8GckKLcCP9Lo6
      Xls+loOEptw0hlRTcJxBmt4spuYxWxTGL9Jkz2E02o1ydQ0GXSdf7454sJGgm60U
      TYvdb/i7oClgFz5INjnP2gLMFL537f2gvLWs+wGgjn2efkk8X7I3PyGnuNi47fe/
      mj2z5X8zk/T5scNaQKlsf6/kHQUQQDd/J+C7iiR21pZuWzD/u10NJSyO9RWrazr0
      K50NujWW3h4L+OuemEv3zFziH7pn249AqCfG0PsNA4vZW/yyBEOQ4YngCKGCGu1H
      GMcj8kKESof/RW5+qauR9TSTFzMp1rqd9WsV+cAUX0JB+gnhqX+PODROthgRqjTy
      QQIDAQAB
      -----END PUBLIC KEY-----
    headers:
      Content-Type: 'text/plain; charset=UTF-8'
    body: '{"Type":"SubscriptionConfirmation","MessageId":"m-2","Token":"t1","Message":"You have chosen to subscribe.","SubscribeURL":"https://sns.eu-west-1.amazonaws.com/?Action=ConfirmSubscription&TopicArn=arn:aws:sns:eu-west-1:123456789012:orders&Token=t1","TopicArn":"arn:aws:sns:eu-west-1:123456789012:orders","Timestamp":"2023-11-14T22:13:20.000Z","SignatureVersion":"1","Signature":"MCzAia4F28ZX1DcqfI8wzEzX7Q93tbrUYTuIHKCY9Fo8zMiqjvVSYW0FVMF60FZCJKLb5SOi8d71+78VPLN4K/hgldSEPEf4JiG5tR9gc1g6g/cBFCdiPQmNmAONLHegh1C5XZFR71F5T0+fiK5S3m4+FTLGk3L4bOAF/R/oiEo0arvvsy8t+5WW5HQ2di1KT3B5+0hoUnoZbAz26Pl7CY71fYZdHd2KwH0gK2jcWXSOf0zKqDEKvsDtOz4AY9y8ICX4o/gMbG3kLyQ6ox4rfdIq7wY7iAdwuZG7B6JPbrw0xGhnrzh9/2VTHv4vhUYYOYpI+oEnPb7PZjokSqKEEw==","SigningCertURL":"https://sns.eu-west-1.amazonaws.com/SimpleNotificationService-0123abcd.pem"}'
    handshake: true
    answer: ''
