kind: HermesTest
cases:
  - name: of 50 changes only the last is sent, and another product waits for none of them
    requests:
      - {json: {sku: cup, stock: 9}}
      - {repeat: 50, every: 100ms, json: {sku: tea, stock: "{n}"}, ends: succeeded}
    expect:
      calls:
        - {at: 2s, route: publish-stock, action: put, url: "http://shop.example/products/cup/stock", json: {stock: 9, changes: 1}}
        - {at: 6s900ms, route: publish-stock, action: put, url: "http://shop.example/products/tea/stock", json: {stock: 50, changes: 50}}

  - name: a product that keeps changing is sent every ten seconds
    requests:
      - {repeat: 25, every: 1s, json: {sku: tea, stock: "{n}"}}
    expect:
      calls:
        - {at: 10s, route: publish-stock, action: put, json: {stock: 10, changes: 10}}
        - {at: 20s, route: publish-stock, action: put, json: {stock: 20, changes: 10}}
        - {at: 26s, route: publish-stock, action: put, json: {stock: 25, changes: 5}}

  - name: a newer figure waits for the retry of an older one
    requests:
      - {json: {sku: tea, stock: 1}}
      - {after: 2s100ms, json: {sku: tea, stock: 2}}
    answers:
      - {status: 503, takes: 5s, times: 1}
    expect:
      calls:
        - {route: publish-stock, action: put, json: {stock: 1, changes: 1}, outcome: retried}
        - {route: publish-stock, action: put, json: {stock: 1, changes: 1}}
        - {route: publish-stock, action: put, json: {stock: 2, changes: 1}}
