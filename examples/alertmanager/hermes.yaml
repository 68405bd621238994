# Stand-in values. Put your token and your Slack webhook's URL here, or make this Secret elsewhere.
apiVersion: v1
kind: Secret
metadata:
  name: alerts
  labels: {hermes.io/secret: "true"}
stringData:
  token: alertmanager-example
  slackUrl: http://slack.example/services/T0/B0/example
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: alertmanager}
spec:
  webhook:
    verify:
      type: Bearer
      secretRefs: [{name: alerts, key: token}]
  split: payload.alerts
  # Alertmanager sends the whole group on every change. With this id, each firing and each recovery is told once.
  # The key is the id without its status, so an alert that fires again under one start time is told again.
  event:
    id: ${payload.?fingerprint.orValue(payload.labels.alertname)}/${payload.startsAt}/${payload.status}
    key: ${payload.?fingerprint.orValue(payload.labels.alertname)}/${payload.startsAt}
    type: alert.${payload.status}
  onUnmatched: Quiet
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: on-call}
spec:
  slack:
    urlSecretRef: {name: alerts, key: slackUrl}
    templates:
      firing:
        format: Markdown
        title: ${size(events)} firing
        text: ":fire: *${payload.labels.alertname}* ${payload.?annotations.?summary}"
      resolved:
        format: Markdown
        title: ${size(events)} resolved
        text: ":white_check_mark: ${payload.labels.alertname}"
  batch: {maxSize: 500, maxWait: 2s}  # a storm becomes a few digests
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: alerts-to-chat}
spec:
  match:
    eventTypes: [alert.firing, alert.resolved]
    noneOf:
      - {field: $.payload.labels.alertname, op: eq, value: Watchdog}
  actions:
    - name: post
      executorRef: {name: on-call}
      params:
        template: ${payload.status}
