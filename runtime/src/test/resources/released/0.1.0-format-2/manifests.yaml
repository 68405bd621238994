# The stores and the spool beside this file were written under these rules, with "later" and "spare" suspended.
{apiVersion: hermes.io/v1alpha1, kind: HermesCollector, metadata: {name: in},
 spec: {webhook: {verify: {type: None}}, event: {id: "${payload.id}", type: "${payload.type}"}}}
---
{apiVersion: hermes.io/v1alpha1, kind: HermesExecutor, metadata: {name: now},
 spec: {http: {url: "TARGET/now"}, timeout: 1m, retry: {delays: [10ms], maxRetries: 1}}}
---
{apiVersion: hermes.io/v1alpha1, kind: HermesExecutor, metadata: {name: refusing}, spec: {http: {url: "TARGET/refusing"}}}
---
{apiVersion: hermes.io/v1alpha1, kind: HermesExecutor, metadata: {name: later}, spec: {http: {url: "TARGET/later"}}}
---
{apiVersion: hermes.io/v1alpha1, kind: HermesExecutor, metadata: {name: spare}, spec: {http: {url: "TARGET/spare"}}}
---
{apiVersion: hermes.io/v1alpha1, kind: HermesRoute, metadata: {name: plain},
 spec: {match: {eventTypes: [plain]}, actions: [{name: send, executorRef: {name: now}}]}}
---
{apiVersion: hermes.io/v1alpha1, kind: HermesRoute, metadata: {name: patient},
 spec: {match: {eventTypes: [patient]}, actions: [{name: send, executorRef: {name: now}, retry: {delays: [1h]}}]}}
---
{apiVersion: hermes.io/v1alpha1, kind: HermesRoute, metadata: {name: chain},
 spec: {match: {eventTypes: [chain]}, actions: [
   {name: first, executorRef: {name: now}},
   {name: second, executorRef: {name: later}, body: {text: "${steps.first.output.answer}"}}]}}
---
{apiVersion: hermes.io/v1alpha1, kind: HermesRoute, metadata: {name: ordered},
 spec: {match: {eventTypes: [ordered]}, ordering: {key: "${payload.key}"}, actions: [
   {name: first, executorRef: {name: now}},
   {name: second, executorRef: {name: later}, body: {text: "${steps.first.output.answer}"}}]}}
---
{apiVersion: hermes.io/v1alpha1, kind: HermesRoute, metadata: {name: parallel},
 spec: {match: {eventTypes: [parallel]}, actionOrder: Parallel, actions: [
   {name: done, executorRef: {name: now}},
   {name: waiting, executorRef: {name: later}},
   {name: dead, executorRef: {name: refusing}}]}}
---
{apiVersion: hermes.io/v1alpha1, kind: HermesRoute, metadata: {name: continuing},
 spec: {match: {eventTypes: [continuing]}, actions: [
   {name: first, executorRef: {name: refusing}, continueOnFailure: true},
   {name: second, executorRef: {name: later}, body: {text: "${steps.first.status}"}}]}}
---
{apiVersion: hermes.io/v1alpha1, kind: HermesRoute, metadata: {name: diverting},
 spec: {match: {eventTypes: [diverting]}, actions: [
   {name: first, executorRef: {name: refusing}, fallback: {executorRef: {name: spare}}},
   {name: second, executorRef: {name: later}, body: {text: "${steps.first.output.answer}"}}]}}
