apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata:
  name: example
spec:
  webhook:
    verify: {type: None}
    path: /hooks/shop/*
    methods: [GET, PATCH]
    format: Xml
    charset: GBK
    allowFrom: [192.0.2.0/24, "2001:db8::1"]
    respond:
      status: 201
      json: {id: "${event_id}", order: "${steps.create.output.id}"}
    handshake:
      when: has(query.challenge)
      unsigned: true
      respond: {text: "${query.challenge}"}
