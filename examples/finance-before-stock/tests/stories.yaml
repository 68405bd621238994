kind: HermesTest
cases:
  - name: goods leave once the sale is booked
    start: "2027-03-01T23:30:00Z"
    requests:
      - json: &order {order: 7, items: [{sku: tea, price: 19.99, count: 3}, {sku: cup, price: 5, count: 1}]}
    answers:
      - {action: book, takes: 2s, body: {success: true}}
    expect:
      calls:
        - {at: 0s, route: finance, action: book, json: {order: 7, total: 64.97, day: "2027-03-02"}}
        - {at: 2s, route: stock, action: ship}

  - name: they wait while the ledger says no
    requests:
      - {json: *order, ends: succeeded}
    answers:
      - {action: book, body: {success: false}, times: 2}
    expect:
      calls:
        - {route: finance, action: book, outcome: retried}
        - {route: finance, action: book, outcome: retried}
        - {route: finance, action: book, outcome: succeeded}
        - {route: stock, action: ship}

  - name: they stay if it refuses for good
    requests:
      - {json: *order, ends: dead}
    answers:
      - {action: book, status: 422}
    expect:
      calls:
        - {route: finance, action: book, outcome: failed}

  - name: an order without prices reaches neither
    requests:
      - {json: {order: 8, items: [{sku: tea}]}, ends: undecodable}
    expect: {calls: []}
