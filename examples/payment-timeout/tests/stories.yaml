kind: HermesTest
cases:
  - name: over a day, only the orders that were not paid in time are released
    requests:
      - {at: 9h, json: {type: order.created, order: 1}, ends: cancelled}
      - {after: 5m, json: {type: order.created, order: 2}, ends: succeeded}
      - {at: 9h29m, json: {type: order.paid, order: 1}}
      - {at: 23h, json: {type: order.created, order: 3}, ends: succeeded}
      - {after: 31m, json: {type: order.paid, order: 3}}
    expect:
      calls:
        - {at: 9h35m, route: unpaid-orders, action: release-stock, url: "http://warehouse.example/reservations/2/release"}
        - {at: 23h30m, route: unpaid-orders, action: release-stock, url: "http://warehouse.example/reservations/3/release"}

  - name: a payment that arrives just before its order counts
    requests:
      - {json: {type: order.paid, order: 4}}
      - {after: 3s, json: {type: order.created, order: 4}, ends: cancelled}
    expect: {calls: []}
