kind: HermesTest
cases:
  - name: every trigger has something to send
    request: {collector: hooks-order, json: {id: 7}}
    expect:
      actions:
        - {route: out-slack, action: slack, json: {channel: orders, text: New order 7}}
        - {route: out-kafka, action: kafka, json: {id: "7"}}
        - {route: out-nats, action: nats, text: '{"id":7}'}
        - {route: out-whole-event, action: whole-event, result: sends}
