rule_files: [alerts.yaml]
tests:
  - name: two pods that report one store's dead letters raise one alert
    interval: 1m
    input_series:
      - {series: 'hermes_trouble{namespace="shop", runtime="default", pod="a", kind="HermesExecutor", name="billing", reason="DeadLetters"}', values: 1x10}
      - {series: 'hermes_trouble{namespace="shop", runtime="default", pod="b", kind="HermesExecutor", name="billing", reason="DeadLetters"}', values: 1x10}
    alert_rule_test:
      - {eval_time: 2m, alertname: HermesDeadLetters}
      - {eval_time: 8m, alertname: HermesDegraded}
      - eval_time: 8m
        alertname: HermesDeadLetters
        exp_alerts:
          - exp_labels: {namespace: shop, runtime: default, kind: HermesExecutor, name: billing, severity: warning}
            exp_annotations:
              summary: "Deliveries to billing are dead"
              description: "They stay until replayed or cancelled. Run: kubectl hermes events --group-by cause --executor billing -n shop"
  - name: a store that one pod cannot use is critical
    interval: 1m
    input_series:
      - {series: 'hermes_trouble{namespace="shop", runtime="default", pod="a", kind="HermesRuntime", name="default", reason="DatabaseUnreachable"}', values: 1x10}
    alert_rule_test:
      - {eval_time: 1m, alertname: HermesStoreDown}
      - eval_time: 3m
        alertname: HermesStoreDown
        exp_alerts:
          - exp_labels: {namespace: shop, runtime: default, kind: HermesRuntime, name: default, severity: critical}
            exp_annotations:
              summary: "The runtime default cannot use its store"
              description: "Nothing is delivered, and senders get 503 unless there is a spool. Run: kubectl hermes status -n shop"
  - name: wrong signatures are not a 503
    interval: 1m
    input_series:
      - {series: 'hermes_trouble{namespace="shop", runtime="default", pod="a", kind="HermesCollector", name="github", reason="Refusing"}', values: 1x30}
    alert_rule_test:
      - {eval_time: 25m, alertname: HermesRefusingEvents}
      - eval_time: 25m
        alertname: HermesSendersRefused
        exp_alerts:
          - exp_labels: {namespace: shop, runtime: default, kind: HermesCollector, name: github, severity: warning}
            exp_annotations:
              summary: "The collector github turns requests away"
              description: "Refused requests are not stored. Run: kubectl hermes status -n shop"
  - name: a lone 503, which is trouble for five minutes, wakes nobody
    interval: 1m
    input_series:
      - {series: 'hermes_trouble{namespace="shop", runtime="default", pod="a", kind="HermesCollector", name="once", reason="Unavailable"}', values: 1x5 stale}
      - {series: 'hermes_trouble{namespace="shop", runtime="default", pod="a", kind="HermesCollector", name="often", reason="Unavailable"}', values: 1x10}
    alert_rule_test:
      - {eval_time: 5m, alertname: HermesRefusingEvents}
      - eval_time: 6m
        alertname: HermesRefusingEvents
        exp_alerts:
          - exp_labels: {namespace: shop, runtime: default, kind: HermesCollector, name: often, severity: critical}
            exp_annotations:
              summary: "often answers senders with 503"
              description: "Some senders never retry. Run: kubectl hermes status -n shop"
  - name: a failing target is one alert, also when its circuit opens
    interval: 1m
    input_series:
      - {series: 'hermes_trouble{namespace="shop", runtime="default", pod="a", kind="HermesExecutor", name="billing", reason="Failing"}', values: 1x2 stale}
      - {series: 'hermes_trouble{namespace="shop", runtime="default", pod="a", kind="HermesExecutor", name="billing", reason="CircuitOpen"}', values: _x3 1x10}
    alert_rule_test:
      - eval_time: 6m
        alertname: HermesTargetFailing
        exp_alerts:
          - exp_labels: {namespace: shop, runtime: default, kind: HermesExecutor, name: billing, severity: warning}
            exp_annotations:
              summary: "The target of billing is failing"
              description: "Run: kubectl hermes events --group-by cause --status pending,dead --executor billing -n shop"
  - name: a renamed route with a backlog alerts until it is mended
    interval: 1m
    input_series:
      - {series: 'hermes_trouble{namespace="shop", runtime="default", pod="a", kind="HermesRoute", name="orders", reason="RouteMissing"}', values: 1x8 stale}
    alert_rule_test:
      - eval_time: 6m
        alertname: HermesStranded
        exp_alerts:
          - exp_labels: {namespace: shop, runtime: default, kind: HermesRoute, name: orders, severity: warning}
            exp_annotations:
              summary: "Deliveries wait for HermesRoute orders, which is gone or lacks their action"
              description: "They become dead letters after a day, or the breaker's maxAge. Run: kubectl hermes status -n shop"
      - {eval_time: 10m, alertname: HermesStranded}
  - name: a trouble without a rule of its own still alerts
    interval: 1m
    input_series:
      - {series: 'hermes_trouble{namespace="shop", runtime="default", pod="a", kind="HermesCollector", name="topic", reason="BrokerUnreachable"}', values: 1x10}
    alert_rule_test:
      - eval_time: 6m
        alertname: HermesDegraded
        exp_alerts:
          - exp_labels: {namespace: shop, runtime: default, kind: HermesCollector, name: topic, reason: BrokerUnreachable, severity: warning}
            exp_annotations:
              summary: "HermesCollector topic has trouble: BrokerUnreachable"
              description: "Run: kubectl hermes status -n shop"
