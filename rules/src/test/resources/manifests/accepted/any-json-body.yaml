apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata:
  name: example
spec:
  actions:
    - name: send
      executorRef: {name: out}
      body:
        json: [null, {a: "${null}", b: 1.5, c: [true]}, "${payload}"]
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata:
  name: out
spec:
  http: {url: "http://out.example/"}
