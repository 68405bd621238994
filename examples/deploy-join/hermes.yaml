apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: pipeline}
spec:
  webhook:
    verify: {type: None}   # verify your sender before you expose this
  event:
    id: ${payload.sha}
    type: ${payload.type}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: deployer}
spec:
  http:
    url: http://deploy.example/releases
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: deploy}
spec:
  match: {collectors: [pipeline], eventTypes: [image.built, tests.passed]}
  gather: {key: "${payload.sha}", all: [image.built, tests.passed], atMost: 1h, onTimeout: Dead}
  actions:
    - name: release
      executorRef: {name: deployer}
      body:
        json:
          commit: ${payload.sha}
          image: ${events.filter(e, e.event_type == "image.built")[0].payload.image}
