# A stand-in value. Put your Slack webhook's URL here, or make this Secret elsewhere.
apiVersion: v1
kind: Secret
metadata:
  name: job-chat
  labels: {hermes.io/secret: "true"}
stringData:
  slackUrl: http://slack.example/services/T0/B0/example
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: failed-jobs}
spec:
  kubernetes:
    serviceAccountName: job-watcher
    watch: {apiVersion: batch/v1, kind: Job, labelSelector: team=shop}
    # A Job changes many times. Only the change that makes it failed becomes an event.
    when: >-
      event_type != "job.deleted"
      && object.?status.?conditions.orValue([]).exists(c, c.type == "Failed" && c.status == "True")
      && !old.?status.?conditions.orValue([]).exists(c, c.type == "Failed" && c.status == "True")
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: job-chat}
spec:
  slack:
    urlSecretRef: {name: job-chat, key: slackUrl}
    templates:
      failed:
        text: >-
          Job ${payload.metadata.name} failed:
          ${payload.status.conditions.filter(c, c.type == "Failed")[0].?message.orValue("no reason given")}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: failed-jobs-to-chat}
spec:
  match: {collectors: [failed-jobs]}
  actions:
    - name: post
      executorRef: {name: job-chat}
      params: {template: failed}
