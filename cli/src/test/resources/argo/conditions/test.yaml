kind: HermesTest
cases:
  - name: a join takes the latest event of each dependency that passed its filter, and then starts anew
    requests:
      - {collector: hooks-order, json: {id: 1, state: paid}}
      - {after: 1s, collector: hooks-order, json: {id: 2, state: paid}}
      - {after: 1s, collector: hooks-order, json: {id: 3, state: unpaid}, ends: unmatched}
      - {after: 1s, collector: hooks-stock, json: {left: 5}}
      - {after: 1s, collector: hooks-stock, json: {left: 4}}
    expect:
      calls:
        - {route: ship-either-order-in, action: either, json: {order: "1"}}
        - {route: ship-either-order-in, action: either, json: {order: "2"}}
        - {route: ship-either-stock-in, action: either, json: {order: none, left: "5"}}
        - {route: ship-both, action: both, json: {order: "2", left: "5"}}
        - {route: ship-either-stock-in, action: either, json: {order: none, left: "4"}}
