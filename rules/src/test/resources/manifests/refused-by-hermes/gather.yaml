apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: out}
spec: {log: {}}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: deploy}
spec:
  match: {eventTypes: [image.*]}
  gather:
    key: "${size(events)}"  # error: exists only in actions and executors
    quiet: 2h  # error: 2h is longer than atMost
    atMost: 1h
    maxSize: 2  # error: a group of 2 cannot hold the 3 types under all
    all:
      - image.built
      - image.*  # error: is a pattern
      - tests.passed  # error: no event of type tests.passed can join
  actions:
    - {name: deploy, executorRef: {name: out}}
