apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata:
  name: example
spec:
  webhook:
    verify: {type: None}
  schema:
    $id: "urn:example:order"
    $comment: None of these is a slip.
    title: Order
    description: An order
    default: {}
    examples: [{requird: 1}]
    deprecated: false
    readOnly: false
    x-owner: shop
    requird: [order]  # warning: did you mean "required"
    properties:
      typ: {type: string}
      lines:
        items:
          anyOf:
            - minlength: 1  # warning: did you mean "minLength"
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata:
  name: out
spec:
  http:
    url: http://out.example/
    succeededWhen: response.headers["x-a"] == response.headers["X-Ok"]  # warning: write x-ok
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata:
  name: example
spec:
  gather:
    key: payload.sku  # warning: every event has the same key; write ${payload.sku}
    atMost: 1m
  cancelOn:
    key: payload.${payload.order}
    otherKey: $.payload.order  # warning: write ${payload.order}
    eventTypes: [paid]
  ordering: {key: all}
  actions:
    - name: send
      executorRef: {name: out}
