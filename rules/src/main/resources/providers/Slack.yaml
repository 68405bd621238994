secret: the signing secret
sources:
  - https://docs.slack.dev/authentication/verifying-requests-from-slack
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-Slack-Signature, prefix: v0=}
      time: {header: X-Slack-Request-Timestamp}
      signed: "v0:{time}:{body}"
  id: ["${payload.event_id}", "${payload.trigger_id}"]
  type: ["${payload.event.type}", "${payload.type}", "${payload.command}"]
  handshakes:
    - ifPresent: {field: challenge}
      when: event_type == 'url_verification'
      respond: {json: {challenge: "${payload.challenge}"}}
    - ifPresent: {field: ssl_check}
      when: payload.ssl_check == '1'
      unsigned: true
      respond: {}
  answers:
    # Slack would show a receipt to the user of a command.
    - ifPresent: {header: Content-Type, prefix: application/x-www-form-urlencoded}
      when: headers['user-agent'].startsWith('Slackbot')
      respond: {}
vectors:
  - origin: Maker
    secret: '8f742231b10e8888abcd99yyyzzz85a5'
    now: '2018-07-12T18:36:58Z'
    headers:
      Content-Type: application/x-www-form-urlencoded
      User-Agent: Slackbot 1.0
      X-Slack-Request-Timestamp: '1531420618'
      X-Slack-Signature: v0=a2114d57b48eac39b9ad189dd8316235a7b4a8d21a10bd27519666489c69b503
    body: 'token=xyzz0WbapA4vBCDEFasx0q6G&team_id=T1DC2JH3J&team_domain=testteamnow&channel_id=G8PSS9T3V&channel_name=foobar&user_id=U2CERLKJA&user_name=roadrunner&command=%2Fwebhook-collect&text=&response_url=https%3A%2F%2Fhooks.slack.com%2Fcommands%2FT1DC2JH3J%2F397700885554%2F96rGlfmibIGlgcZRskXaIFfN&trigger_id=398738663015.47445629121.803a0bc887a14d10d2c447fce8b6703c'
    id: '398738663015.47445629121.803a0bc887a14d10d2c447fce8b6703c'
    type: '/webhook-collect'
    answer: ''
  - origin: Self
    secret: s3cret
    now: '2023-11-14T22:13:20Z'
    headers:
      Content-Type: application/json
      X-Slack-Request-Timestamp: '1700000000'
      X-Slack-Signature: v0=2c3a7856006d3c4779b2dee6f74b2c1103261d330e42f036a473f4384b1b893d
    body: '{"type":"url_verification","challenge":"c1"}'
    handshake: true
    answer: '{"challenge":"c1"}'
  - origin: Self
    secret: s3cret
    headers:
      Content-Type: application/x-www-form-urlencoded
    body: 'ssl_check=1&token=t'
    handshake: true
    answer: ''
