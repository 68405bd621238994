apiVersion: argoproj.io/v1alpha1
kind: EventSource
metadata: {name: hooks}
spec:
  webhook:
    order: {endpoint: /order, port: "12000", method: POST, authSecret: {name: hooks, key: token}, metadata: {shop: north}}
    stock: {endpoint: /stock, port: "12000", method: POST, authSecret: {name: hooks, key: token}}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: greet}
spec:
  dependencies: [{name: o, eventSourceName: hooks, eventName: order}]
  triggers:
    - template:
        name: greet
        k8s:
          source:
            resource:
              apiVersion: argoproj.io/v1alpha1
              kind: Workflow
              metadata: {generateName: greet-}
              spec:
                arguments: {parameters: [{name: who}]}
                templates:
                  - name: shell
                    container:
                      command: [sh, -c]
                      args:
                        - |
                          # Ada's greeting
                          echo "Hello {{workflow.parameters.who}}_1 in ${HOME}" 'and {{ workflow.parameters.who }}'
                  - name: python
                    script:
                      command: [python]
                      source: |
                        who = "{{workflow.parameters.who}}"
                        print(who)
                  - name: node
                    script:
                      command: [node]
                      source: |
                        const who = {{workflow.parameters.who}};
          parameters: [{src: {dependencyName: o, dataKey: body}, dest: 'spec.arguments.parameters.#(name=="who").value'}]
