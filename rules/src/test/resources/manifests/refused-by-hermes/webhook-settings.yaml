apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata:
  name: example
spec:
  webhook:
    verify: {type: None}
    path: /hooks/*  # error: write a longer path
    charset: klingon  # error: there is no charset
    allowFrom:
      - example.com  # error: is no address range
      - 192.0.2.0/33  # error: is no address range
    respond:  # error: cannot be put safely into application/json
      contentType: application/json
      text: '{"a": "${payload.a}"}'
      headers:  # error: an answer cannot set Set-Cookie
        Set-Cookie: a=1
    handshake:
      when: "'yes'"  # error: a boolean is needed
      respond:  # error: the status 204 has no body
        status: 204
        text: ${steps.a.output}  # error: a handshake is not stored
---
apiVersion: hermes.io/v1alpha1
kind: HermesRuntime
metadata:
  name: default
spec:
  database: {sqlite: {}}
  trustedProxies: [ingress]  # error: is no address range
