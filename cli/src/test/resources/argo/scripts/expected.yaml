# Label these Secrets hermes.io/secret=true: hooks
# Let the runtime impersonate these ServiceAccounts: default
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: hooks-order}
spec:
  webhook:
    path: /order
    verify:
      type: Bearer
      secretRefs:
        - {name: hooks, key: token}
    methods: [POST]
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: greet}
spec:
  kubernetes: {serviceAccountName: default}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: greet}
spec:
  match:
    collectors: [hooks-order]
  actions:
    - name: greet
      executorRef: {name: greet}
      body:
        json:
          apiVersion: argoproj.io/v1alpha1
          kind: Workflow
          metadata: {generateName: greet-}
          spec:
            arguments:
              parameters:
                - {name: who, value: '${string(payload)}'}
            templates:
              - name: shell
                container:
                  command: [sh, -c]
                  args:
                    - |
                      # Ada's greeting
                      echo "Hello $${PARAM_WHO}_1 in $${HOME}" 'and '"$PARAM_WHO"''
                  env:
                    - {name: PARAM_WHO, value: '{{workflow.parameters.who}}'}
              - name: python
                script:
                  command: [python]
                  source: |
                    import os
                    who = os.environ["PARAM_WHO"]
                    print(who)
                  env:
                    - {name: PARAM_WHO, value: '{{workflow.parameters.who}}'}
              - name: node
                script:
                  command: [node]
                  source: |
                    const who = JSON.parse(process.env.PARAM_WHO);
                  env:
                    - {name: PARAM_WHO, value: '{{workflow.parameters.who}}'}
