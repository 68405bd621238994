# For ImportedSensorsTest, which fills in TARGET.
apiVersion: argoproj.io/v1alpha1
kind: EventSource
metadata: {name: argo}
spec:
  template: {serviceAccountName: builder}
  webhook:
    order: {endpoint: /order, port: "12000", method: POST}
    stock: {endpoint: /stock, port: "12000", method: POST}
  resource:
    note:
      namespace: NAMESPACE
      version: v1
      resource: configmaps
      eventTypes: [ADD]
      filter:
        labels: [{key: imported, value: "true"}]
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: argo-job}
spec:
  template: {serviceAccountName: builder}
  dependencies:
    - name: order
      eventSourceName: argo
      eventName: order
      filters:
        data:
          - {path: body.state, type: string, value: [paid]}
          - {path: body.total, type: number, comparator: ">", value: ["50.0"]}
  triggers:
    - template:
        name: pack
        k8s:
          operation: create
          source:
            resource:
              apiVersion: batch/v1
              kind: Job
              metadata: {generateName: pack-, labels: {imported: "true"}}
              spec:
                template:
                  spec:
                    restartPolicy: Never
                    securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
                    containers:
                      - name: pack
                        image: hermes:e2e
                        command: [echo]
                        args: ["Packing "]
                        securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          parameters:
            - src: {dependencyName: order, dataTemplate: "{{ .Input.body.id | upper }}"}
              dest: spec.template.spec.containers.0.args.0
              operation: append
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: argo-join}
spec:
  dependencies:
    - {name: order, eventSourceName: argo, eventName: order}
    - {name: stock, eventSourceName: argo, eventName: stock}
  triggers:
    - template:
        name: ship
        http:
          url: TARGET/argo-join
          payload:
            - {src: {dependencyName: order, dataKey: body.id}, dest: order}
            - {src: {dependencyName: stock, dataKey: body.left, useRawData: true}, dest: left}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: argo-watch}
spec:
  dependencies:
    - {name: note, eventSourceName: argo, eventName: note}
  triggers:
    - template:
        name: tell
        http:
          url: TARGET/argo-watch
          payload:
            - {src: {dependencyName: note, dataKey: type}, dest: change}
            - {src: {dependencyName: note, dataKey: body.data.text}, dest: text}
