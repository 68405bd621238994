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
metadata: {name: orders}
spec:
  dependencies: [{name: o, eventSourceName: hooks, eventName: order}]
  triggers:
    - template:
        name: send
        http:
          url: http://erp.shop.svc/orders/
          headers: {Content-Type: application/json, X-Price: "${PRICE} in $"}
          parameters:
            - {src: {dependencyName: o, dataKey: body.id}, dest: url, operation: append}
            - {src: {dependencyName: o, dataKey: body.total}, dest: headers.X-Price, operation: append}
          payload:
            - {src: {dependencyName: o, dataKey: body.id}, dest: text.id}
            - {src: {dependencyName: o, dataKey: body.items}, dest: text.items}
            - {src: {dependencyName: o, dataKey: body.id, useRawData: true}, dest: raw.id}
            - {src: {dependencyName: o, dataKey: body.items.#.sku, useRawData: true}, dest: raw.skus}
            - {src: {dependencyName: o, dataKey: body.coupon.code, value: none}, dest: defaults.key}
            - {src: {dependencyName: o, value: "no"}, dest: defaults.alone}
            - {src: {dependencyName: o, dataTemplate: "{{ .Input.body.note }}", dataKey: body.name, value: x}, dest: defaults.template}
            - {src: {dependencyName: o, dataKey: metadata.shop}, dest: 'app\.shop'}
            - {src: {dependencyName: o, contextKey: subject}, dest: context.-1}
            - {src: {dependencyName: o, contextTemplate: "{{ .Input.source | upper }}"}, dest: context.-1}
            - {src: {dependencyName: o, contextKey: time}, dest: context.-1}
            - {src: {dependencyName: o, dataTemplate: "{{ .Input.body.name | title }}/{{ .Input.body.name | nospace | trunc 30 }}"}, dest: go.names}
            - {src: {dependencyName: o, dataTemplate: '{{ .Input.body.ref | trimPrefix "refs/heads/" | replace "/" "-" | substr 0 7 }}'}, dest: go.branch}
            - {src: {dependencyName: o, dataTemplate: '{{ index (splitList "/" .Input.body.ref) 1 }} {{ (split "/" .Input.body.ref)._2 }} {{ base .Input.body.ref }}'}, dest: go.parts}
            - {src: {dependencyName: o, dataTemplate: '{{ regexReplaceAll "^(\\w+)/.*" .Input.body.ref "${1}!" }}'}, dest: go.pattern}
            - {src: {dependencyName: o, dataTemplate: '{{ .Input.body.gift | default "plain" }} {{ or .Input.body.empty .Input.body.id }}'}, dest: go.default}
            - {src: {dependencyName: o, dataTemplate: '{{ printf "%s=%v" .Input.body.name .Input.body.id | b64enc }}'}, dest: go.printf}
            - {src: {dependencyName: o, dataTemplate: "{{ range .Input.body.items }}{{ .sku | quote }};{{ end }}"}, dest: go.range}
            - {src: {dependencyName: o, dataTemplate: '{{ with .Input.body.name }}{{ . }}{{ end }}/{{ with .Input.body.gift }}{{ .to }}{{ else }}nobody{{ end }}'}, dest: go.with}
            - {src: {dependencyName: o, dataTemplate: '{{ range $item := .Input.body.items }}{{ $item.sku }}{{ $.Input.body.id }} {{ end }}'}, dest: go.named}
            - {src: {dependencyName: o, dataTemplate: '{{ $x := "outer" }}{{ if .Input.body.id }}{{ $x := "inner" }}{{ $x }} {{ end }}{{ $x }}'}, dest: go.scope}
            - {src: {dependencyName: o, dataTemplate: '{{ and .Input.body.id .Input.body.name }}/{{ and .Input.body.empty .Input.body.name }}'}, dest: go.and}
            - {src: {dependencyName: o, dataTemplate: '{{ eq .Input.body.empty "a" "" }} {{ has .Input.body.name (list "a" "b") }}'}, dest: go.among}
            - {src: {dependencyName: o, dataTemplate: '{{ dig "gift" "to" "nobody" .Input.body }} {{ dig "name" "nobody" .Input.body }}'}, dest: go.dig}
            - {src: {dependencyName: o, dataTemplate: '{{ trunc -4 .Input.body.ref }} {{ trunc -40 .Input.body.name }} {{ trimAll "rt.e" .Input.body.ref }} {{ base "a/" }}'}, dest: go.ends}
            - {src: {dependencyName: o, dataTemplate: '{{ printf "pr-%d" (int .Input.body.id) }}'}, dest: go.number}
            - {src: {dependencyName: o, dataTemplate: '{{ if or .Input.body.gift .Input.body.note }}wrap{{ else }}plain{{ end }} {{ .Input.body.gift | default .Input.body.note | default "none" }}'}, dest: go.neither}
            - {src: {dependencyName: o, dataTemplate: '{{ or .Input.body.gift .Input.body.note }}', value: none}, dest: go.unset}
            - src:
                dependencyName: o
                dataTemplate: |-
                  {{- $ref := .Input.body.ref -}}
                  {{- if eq $ref "main" -}} production
                  {{- else if and (hasPrefix "refs/" $ref) (not .Input.body.draft) -}} preview
                  {{- else -}} none {{- end }}
              dest: go.if
      policy: {status: {allow: [200, 409]}}
