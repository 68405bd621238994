# Label these Secrets hermes.io/secret=true: hooks
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: hooks-order}
spec:
  webhook:
    path: /order
    verify:
      type: Bearer
      secretRefs:
        - {name: hooks, key: token}
    methods: [POST]
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: orders}
spec:
  http:
    url: http://erp.shop.svc/orders/${payload.id}
    headers:
      - {name: X-Price, value: '$${PRICE} in ${"$"}${payload.total}'}
    successStatuses: [200, 409]
  timeout: 1m
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: orders}
spec:
  match:
    collectors: [hooks-order]
  actions:
    - name: send
      executorRef: {name: orders}
      body:
        json:
          text: {id: '${string(payload.id)}', items: '${string(payload.items)}'}
          raw: {id: '${payload.id}', skus: '${payload.items.map(e, has(e.sku), e.sku)}'}
          defaults:
            key: ${string(payload.?coupon.code.orValue("none"))}
            alone: 'no'
            template: '${has(payload.note) && string(payload.note) != "" ? string(payload.note) : string(payload.?name.orValue("x"))}'
          app.shop: north
          context: [order, HOOKS, '${timestamp(received_at).format("yyyy-MM-dd''T''HH:mm:ssX")}']
          go:
            names: ${regex.extractAll(string(payload.name), r"[\pL\pN_]+|[^\pL\pN_]").map(w, w.charAt(0).upperAscii() + w.substring(1)).join("")}/${regex.replace(string(payload.name), r"[\s\pZ]", "").substring(0, math.least(30, size(regex.replace(string(payload.name), r"[\s\pZ]", ""))))}
            branch: ${regex.replace(string(payload.ref), "^refs/heads/", "").replace("/", "-").substring(0, math.least(7, size(regex.replace(string(payload.ref), "^refs/heads/", "").replace("/", "-"))))}
            parts: ${string(payload.ref).split("/")[1]} ${string(payload.ref).split("/")[2]} ${regex.replace(string(payload.ref), "^(?:.*/)?([^/]+)/*$", r"\1")}
            pattern: ${regex.replace(string(payload.ref), "^(\\w+)/.*", "\\1!")}
            default: '${!(payload.?gift.orValue(null) in [null, false, 0, "", [], {}]) ? dyn(payload.gift) : "plain"} ${!(payload.?empty.orValue(null) in [null, false, 0, "", [], {}]) ? dyn(payload.empty) : payload.id}'
            printf: ${base64.encode(bytes((string(payload.name) + "=" + string(payload.id))))}
            range: ${payload.?items.orValue([]).map(item1, json.encode(string(item1.sku)) + ";").join("")}
            with: '${!(payload.?name.orValue(null) in [null, false, 0, "", [], {}]) ? string(payload.name) : ""}/${!(payload.?gift.orValue(null) in [null, false, 0, "", [], {}]) ? string(payload.gift.to) : "nobody"}'
            named: ${payload.?items.orValue([]).map(item1, string(item1.sku) + string(payload.id) + " ").join("")}
            scope: '${!(payload.?id.orValue(null) in [null, false, 0, "", [], {}]) ? "inner " : ""}outer'
            and: '${!(payload.?id.orValue(null) in [null, false, 0, "", [], {}]) ? dyn(payload.name) : payload.id}/${!(payload.?empty.orValue(null) in [null, false, 0, "", [], {}]) ? dyn(payload.name) : payload.empty}'
            among: ${payload.?empty.orValue(null) == "a" || payload.?empty.orValue(null) == ""} ${payload.name in ["a", "b"]}
            dig: ${payload.?gift.to.orValue("nobody")} ${payload.?name.orValue("nobody")}
            ends: ${string(payload.ref).substring(math.greatest(0, size(string(payload.ref)) + (-4)))} ${string(payload.name).substring(math.greatest(0, size(string(payload.name)) + (-40)))} ${regex.replace(string(payload.ref), "^(?:r|t|\\.|e)+|(?:r|t|\\.|e)+$", "")} ${regex.replace("a/", "^(?:.*/)?([^/]+)/*$", r"\1")}
            number: ${"pr-" + string(int(payload.id))}
            neither: '${!(payload.?gift.orValue(null) in [null, false, 0, "", [], {}]) || !(payload.?note.orValue(null) in [null, false, 0, "", [], {}]) ? "wrap" : "plain"} ${!(payload.?gift.orValue(null) in [null, false, 0, "", [], {}]) || !(payload.?note.orValue(null) in [null, false, 0, "", [], {}]) ? dyn(!(payload.?gift.orValue(null) in [null, false, 0, "", [], {}]) ? dyn(payload.gift) : payload.note) : "none"}'
            unset: '${(!(payload.?gift.orValue(null) in [null, false, 0, "", [], {}]) || has(payload.note)) && string(!(payload.?gift.orValue(null) in [null, false, 0, "", [], {}]) ? dyn(payload.gift) : payload.note) != "" ? string(!(payload.?gift.orValue(null) in [null, false, 0, "", [], {}]) ? dyn(payload.gift) : payload.note) : "none"}'
            if: '${(payload.?ref.orValue(null) == "main") ? "production" : (string(payload.ref).startsWith("refs/") && (payload.?draft.orValue(null) in [null, false, 0, "", [], {}])) ? "preview" : "none"}'
