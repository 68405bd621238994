apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata:
  name: release
spec:
  cancelOn:
    key: "${steps.a.output}"  # error: exists only in actions and executors
    otherKey: "${paylod.order}"  # error: payload
    eventTypes: ["*.paid"]  # error: is not a name, a prefix
  actions:
    - name: send
      executorRef: {name: out}
      notBefore: 30m  # error: For a duration, use delay
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata:
  name: itself
spec:
  after: [itself]  # error: would wait for itself: itself after itself
  actions:
    - {name: send, executorRef: {name: out}}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata:
  name: mail
spec:
  after: [finance]  # error: there is no HermesRoute "finance"
  cancelOn:
    key: "${payload.order}"
    eventTypes: [order.paid]
    collectors: [bank]  # error: there is no HermesCollector "bank"
  actions:
    - {name: send, executorRef: {name: out}}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata:
  name: out
spec:
  http: {url: "http://out.example/"}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata:
  name: digest
spec:
  gather: {atMost: 1m}
  ordering: {key: k}  # error: the route archive would hold its ordering key while it waits for digest
  actions:
    - {name: send, executorRef: {name: out}}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata:
  name: audit
spec:
  after: [digest]  # error: the route archive would hold its ordering key
  actions:
    - {name: send, executorRef: {name: out}}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata:
  name: archive
spec:
  after: [audit]
  ordering: {key: k, group: digest}  # error: another ordering.group
  actions:
    - {name: send, executorRef: {name: out}}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata:
  name: record
spec:
  ordering: {key: k}  # error: the route announce would hold its ordering key while it waits for deploy, whose other members need that key to pass record
  actions:
    - {name: send, executorRef: {name: out}}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata:
  name: deploy
spec:
  after: [record]  # error: the route announce would hold its ordering key
  gather: {all: [image.built, tests.passed], atMost: 1h}
  actions:
    - {name: send, executorRef: {name: out}}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata:
  name: announce
spec:
  after: [deploy]
  ordering: {key: k, group: record}  # error: another ordering.group
  actions:
    - {name: send, executorRef: {name: out}}
---
# Without all, a group closes with the members that it has.
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata:
  name: debounce
spec:
  after: [record]
  gather: {quiet: 1s, atMost: 1h}
  actions:
    - {name: send, executorRef: {name: out}}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata:
  name: publish
spec:
  after: [debounce]
  ordering: {key: k, group: record}
  actions:
    - {name: send, executorRef: {name: out}}
