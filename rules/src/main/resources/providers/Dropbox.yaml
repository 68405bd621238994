secret: the app secret
sources:
  - https://github.com/dropbox/mdwebhook/blob/1b32d5aec5/app.py
provider:
  signatures:
    - algorithm: HmacSHA256
      value: {header: X-Dropbox-Signature}
  # No id: every change to an account sends the same bytes.
  handshakes:
    - method: GET
      ifPresent: {query: challenge}
      unsigned: true
      respond: {text: "${query.challenge}"}
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Dropbox-Signature: '2b19290cb6573fb2bbbc73146acc75d16bdae69236285586b5b3fd22f9604b9a'
    body: '{"list_folder":{"accounts":["dbid:AAH4"]}}'
  - origin: Self
    secret: s3cret-for-tests
    method: GET
    url: https://hermes.example/hooks/test?challenge=abc123
    handshake: true
    answer: abc123
