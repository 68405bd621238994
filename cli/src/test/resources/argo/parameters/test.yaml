kind: HermesTest
cases:
  - name: values are text unless they are raw
    request:
      collector: hooks-order
      receivedAt: "2027-03-01T09:30:00.123Z"
      json: {id: 7, total: 10.5, name: ada o'neil, empty: "", ref: refs/heads/fix/cart, items: [{sku: tea}, {sku: cup}]}
    expect:
      actions:
        - route: orders
          action: send
          url: http://erp.shop.svc/orders/7
          headers: {X-Price: "${PRICE} in $10.5"}
          json:
            text: {id: "7", items: '[{"sku":"tea"},{"sku":"cup"}]'}
            raw: {id: 7, skus: [tea, cup]}
            defaults: {key: none, alone: "no", template: ada o'neil}
            app.shop: north
            context: [order, HOOKS, "2027-03-01T09:30:00Z"]
            go:
              names: Ada O'Neil/adao'neil
              branch: fix-car
              parts: heads fix cart
              pattern: refs!
              default: plain 7
              printf: YWRhIG8nbmVpbD03
              range: '"tea";"cup";'
              with: ada o'neil/nobody
              named: "tea7 cup7 "
              scope: inner outer
              and: ada o'neil/
              among: true false
              dig: nobody ada o'neil
              ends: cart ada o'neil fs/heads/fix/ca a
              number: pr-7
              neither: plain none
              unset: none
              if: preview
