# Every pod reports the whole store's backlog and dead letters, so those take max. Counters are per pod, and take sum.
groups:
  - name: hermes
    rules:
      - alert: HermesRefusingEvents
        expr: sum by (namespace, runtime, reason) (rate(hermes_refused_total{reason=~"store_unavailable|secret_unavailable|overloaded|too_many_connections|internal_error"}[2m])) > 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "Hermes answers senders with 503 ({{ $labels.reason }})"
          description: "Some senders never retry. Run: kubectl hermes status -n {{ $labels.namespace }}"
      - alert: HermesPodDown
        expr: max by (namespace, runtime, pod) (up{runtime!="", container="hermes"}) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The Hermes pod {{ $labels.pod }} cannot be scraped"
          description: "Run: kubectl describe hermesruntime {{ $labels.runtime }} -n {{ $labels.namespace }}"
      - alert: HermesSpooling
        expr: max by (namespace, runtime) (hermes_spool_bytes) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Events wait in the spool because the database is slow or away
          description: "They are safe, but none is delivered until it is back. Run: kubectl hermes status -n {{ $labels.namespace }}"
      - alert: HermesDeadLetters
        expr: max by (namespace, runtime, executor) (hermes_dead_letters) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} deliveries to {{ $labels.executor }} are dead"
          description: "They stay until replayed or cancelled. Run: kubectl hermes events --group-by cause --executor {{ $labels.executor }} -n {{ $labels.namespace }}"
      - alert: HermesCircuitOpen
        expr: max by (namespace, runtime, executor) (max_over_time(hermes_circuit_open[1m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The target of {{ $labels.executor }} is down"
          description: "Deliveries wait for it, up to the breaker's maxAge. Run: kubectl hermes status -n {{ $labels.namespace }}"
      - alert: HermesBacklogOld
        expr: max by (namespace, runtime, executor) (hermes_backlog_oldest_seconds) > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A delivery to {{ $labels.executor }} has been due for {{ $value | humanizeDuration }}"
          description: "Run: kubectl hermes events --status pending --executor {{ $labels.executor }} -n {{ $labels.namespace }}"
      - alert: HermesAttemptsFailing
        expr: |
          sum by (namespace, runtime, executor) (rate(hermes_attempts_total{outcome!="succeeded"}[5m]))
            / sum by (namespace, runtime, executor) (rate(hermes_attempts_total[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the attempts of {{ $labels.executor }} fail"
          description: "Run: kubectl hermes events --group-by cause --status pending,dead --executor {{ $labels.executor }} -n {{ $labels.namespace }}"
      - alert: HermesSignaturesFailing
        expr: |
          sum by (namespace, runtime, collector) (rate(hermes_refused_total{reason=~"wrong_credentials|stale_timestamp"}[10m])) > 0
            unless sum by (namespace, runtime, collector) (rate(hermes_events_total[10m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Every request to {{ $labels.collector }} fails verification"
          description: Refused requests are not stored. Compare the sender's secret with the collector's, and check the sender's clock.
      - alert: HermesUndecodableEvents
        expr: sum by (namespace, runtime, collector) (rate(hermes_events_total{outcome="undecodable"}[10m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.collector }} keeps getting events that it cannot read"
          description: "Run: kubectl hermes events --status undecodable --collector {{ $labels.collector }} -n {{ $labels.namespace }}"
      - alert: HermesRepeats
        expr: sum by (namespace, runtime, collector) (increase(hermes_repeats_total{expected="false"}[15m])) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.collector }} got a known id with another body, which was not delivered"
          description: "Run: kubectl hermes events --repeated --collector {{ $labels.collector }} -n {{ $labels.namespace }}"
