# hermes_trouble is the runtime's own judgement of its health, so these rules only say how long a trouble may last.
# Every pod reports it, so it takes max. Counters are per pod, and take sum.
groups:
  - name: hermes
    rules:
      - alert: HermesStoreDown
        expr: max by (namespace, runtime, kind, name) (hermes_trouble{reason=~"DatabaseUnreachable|StoreOwnedByAnother|CommitsFailing"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "The runtime {{ $labels.name }} cannot use its store"
          description: "Nothing is delivered, and senders get 503 unless there is a spool. Run: kubectl hermes status -n {{ $labels.namespace }}"
      - alert: HermesRefusingEvents
        expr: max by (namespace, runtime, kind, name) (hermes_trouble{reason=~"Unavailable"})
        for: 6m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.name }} answers senders with 503"
          description: "Some senders never retry. Run: kubectl hermes status -n {{ $labels.namespace }}"
      - alert: HermesSendersRefused
        expr: max by (namespace, runtime, kind, name) (hermes_trouble{reason=~"Refusing"})
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The collector {{ $labels.name }} turns requests away"
          description: "Refused requests are not stored. Run: kubectl hermes status -n {{ $labels.namespace }}"
      - alert: HermesSpooling
        expr: max by (namespace, runtime, kind, name) (hermes_trouble{reason=~"Spooling"})
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Events wait in the spool because the database is slow or away"
          description: "They are safe, but none is delivered until it is back. Run: kubectl hermes status -n {{ $labels.namespace }}"
      - alert: HermesStranded
        expr: max by (namespace, runtime, kind, name) (hermes_trouble{reason=~"RouteMissing|ActionMissing|ExecutorMissing"})
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Deliveries wait for {{ $labels.kind }} {{ $labels.name }}, which is gone or lacks their action"
          description: "They become dead letters after a day, or the breaker's maxAge. Run: kubectl hermes status -n {{ $labels.namespace }}"
      - alert: HermesTargetFailing
        expr: max by (namespace, runtime, kind, name) (max_over_time(hermes_trouble{reason=~"Failing|CircuitOpen|FailingOften"}[1m]))
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The target of {{ $labels.name }} is failing"
          description: "Run: kubectl hermes events --group-by cause --status pending,dead --executor {{ $labels.name }} -n {{ $labels.namespace }}"
      - alert: HermesBacklogOld
        expr: max by (namespace, runtime, kind, name) (hermes_trouble{reason=~"BacklogOld"})
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The backlog of {{ $labels.name }} does not keep up"
          description: "Run: kubectl hermes events --status pending --executor {{ $labels.name }} -n {{ $labels.namespace }}"
      - alert: HermesDeadLetters
        expr: max by (namespace, runtime, kind, name) (hermes_trouble{reason=~"DeadLetters"})
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Deliveries to {{ $labels.name }} are dead"
          description: "They stay until replayed or cancelled. Run: kubectl hermes events --group-by cause --executor {{ $labels.name }} -n {{ $labels.namespace }}"
      - alert: HermesDegraded
        expr: max by (namespace, runtime, kind, name, reason) (hermes_trouble{reason!~"DatabaseUnreachable|StoreOwnedByAnother|CommitsFailing|Unavailable|Refusing|Spooling|RouteMissing|ActionMissing|ExecutorMissing|Failing|CircuitOpen|FailingOften|BacklogOld|DeadLetters"})
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.name }} has trouble: {{ $labels.reason }}"
          description: "Run: kubectl hermes status -n {{ $labels.namespace }}"
      - alert: HermesPodDown
        expr: max by (namespace, runtime, pod) (up{runtime!="", container="hermes"}) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The Hermes pod {{ $labels.pod }} cannot be scraped"
          description: "Run: kubectl describe hermesruntime {{ $labels.runtime }} -n {{ $labels.namespace }}"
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
