# A stand-in value. Put your webhook's secret here, or make this Secret elsewhere.
apiVersion: v1
kind: Secret
metadata:
  name: pushes
  labels: {hermes.io/secret: "true"}
stringData:
  webhook: github-example
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: pushes}
spec:
  webhook:
    verify:
      type: GitHub
      secretRefs: [{name: pushes, key: webhook}]
  onUnmatched: Quiet
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: builds}
spec:
  kubernetes:
    serviceAccountName: builder
    waitFor: Completion
  timeout: 30m
  concurrency: 5
  retry: {delays: [1m]}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: build}
spec:
  match:
    collectors: [pushes]
    eventTypes: [push]
    expression: "!payload.?deleted.orValue(false)"
  cancelOn: {key: "${payload.repository.full_name} ${payload.ref}", eventTypes: [push]}
  actions:
    - name: job
      executorRef: {name: builds}
      body:
        json:
          apiVersion: batch/v1
          kind: Job
          metadata: {generateName: build-}
          spec:
            backoffLimit: 0                 # Hermes does the retrying
            ttlSecondsAfterFinished: 86400
            template:
              spec:
                restartPolicy: Never
                automountServiceAccountToken: false
                securityContext: {runAsNonRoot: true, runAsUser: 10001, seccompProfile: {type: RuntimeDefault}}
                containers:
                  - name: build
                    image: busybox:1.37
                    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                    env:
                      - {name: COMMIT, value: "${payload.after}"}
                      - {name: MESSAGE, value: '${payload.?head_commit.?message.orValue("none")}'}
                    command: [sh, -c, 'echo "Building $COMMIT: $MESSAGE"']
