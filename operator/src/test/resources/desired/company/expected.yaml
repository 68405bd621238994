---
apiVersion: "apps/v1"
kind: "Deployment"
metadata:
  labels:
    app.kubernetes.io/managed-by: "hermes"
    app.kubernetes.io/name: "hermes"
    hermes.io/runtime: "default"
  name: "hermes-default"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "hermes.io/v1alpha1"
    kind: "HermesRuntime"
    controller: true
    name: "default"
    uid: "uid-default"
spec:
  replicas: 1
  revisionHistoryLimit: 2
  selector:
    matchLabels:
      hermes.io/runtime: "default"
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: "RollingUpdate"
  template:
    metadata:
      annotations:
        hermes.io/tls-secret: "hermes-tls"
        hermes.io/identity: "df10ea5f02848127"
        hermes.io/template: "fc28ff501e0fad90"
      labels:
        azure.workload.identity/use: "true"
        app.kubernetes.io/managed-by: "hermes"
        app.kubernetes.io/name: "hermes"
        hermes.io/runtime: "default"
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: "kubernetes.io/arch"
                operator: "In"
                values:
                - "arm64"
      automountServiceAccountToken: false
      containers:
      - args:
        - "run"
        - "/etc/hermes"
        - "--runtime"
        - "default"
        - "--bind"
        - "0.0.0.0"
        - "--admin-tokens"
        - "/run/hermes/tokens"
        - "--drain-delay"
        - "5s"
        - "--data"
        - "/var/lib/hermes"
        - "--database-file"
        - "/run/hermes/database/url"
        - "--no-spool"
        - "--tls"
        - "/run/hermes/tls"
        - "--ca-bundle"
        - "/run/hermes/ca-bundle/ca.crt"
        env:
        - name: "JAVA_OPTS"
          value: "-XX:MaxRAMPercentage=60"
        - name: "HERMES_KUBERNETES_TOKEN_DIR"
          value: "/run/hermes/kubernetes"
        - name: "NO_PROXY"
          value: ".svc,.cluster.local,$(KUBERNETES_SERVICE_HOST),corp.example,10.0.0.0/8"
        - name: "HTTPS_PROXY"
          valueFrom:
            secretKeyRef:
              key: "url"
              name: "proxy"
        - name: "HTTP_PROXY"
          valueFrom:
            secretKeyRef:
              key: "url"
              name: "proxy"
        - name: "OTEL_EXPORTER_OTLP_ENDPOINT"
          value: "http://otel.tracing.svc:4318"
        - name: "OTEL_PROPAGATORS"
          value: "tracecontext,b3"
        - name: "OTEL_TRACES_SAMPLER"
          value: "parentbased_traceidratio"
        - name: "OTEL_TRACES_SAMPLER_ARG"
          value: "0.05"
        image: "hermes:1"
        imagePullPolicy: "IfNotPresent"
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: "/livez"
            port: "admin"
            scheme: "HTTPS"
          periodSeconds: 10
          timeoutSeconds: 5
        name: "hermes"
        ports:
        - containerPort: 8080
          name: "hooks"
        - containerPort: 9090
          name: "admin"
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: "/readyz"
            port: "admin"
            scheme: "HTTPS"
          periodSeconds: 2
          timeoutSeconds: 5
        resources:
          limits:
            memory: "1Gi"
          requests:
            cpu: "250m"
            memory: "512Mi"
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - "ALL"
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 300
          httpGet:
            path: "/livez"
            port: "admin"
            scheme: "HTTPS"
          periodSeconds: 1
          timeoutSeconds: 5
        terminationMessagePolicy: "FallbackToLogsOnError"
        volumeMounts:
        - mountPath: "/etc/hermes"
          name: "config"
        - mountPath: "/run/hermes/tokens"
          name: "tokens"
        - mountPath: "/tmp"
          name: "tmp"
        - mountPath: "/var/lib/hermes"
          name: "data"
        - mountPath: "/run/hermes/database"
          name: "database"
        - mountPath: "/run/hermes/kubernetes"
          name: "kubernetes"
        - mountPath: "/run/hermes/tls"
          name: "tls"
        - mountPath: "/run/hermes/ca-bundle"
          name: "ca-bundle"
      enableServiceLinks: false
      nodeSelector:
        pool: "events"
      priorityClassName: "important"
      securityContext:
        fsGroup: 10001
        runAsGroup: 10001
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile:
          type: "RuntimeDefault"
      serviceAccountName: "hermes-default"
      terminationGracePeriodSeconds: 60
      tolerations:
      - effect: "NoSchedule"
        key: "dedicated"
        operator: "Equal"
        value: "events"
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            hermes.io/runtime: "default"
        maxSkew: 1
        topologyKey: "topology.kubernetes.io/zone"
        whenUnsatisfiable: "ScheduleAnyway"
      volumes:
      - name: "config"
        projected:
          sources:
          - configMap:
              name: "hermes-default"
          - secret:
              name: "hermes-default"
          - secret:
              name: "hermes-default.0"
              optional: true
          - secret:
              name: "hermes-default.1"
              optional: true
          - secret:
              name: "hermes-default.2"
              optional: true
          - secret:
              name: "hermes-default.3"
              optional: true
          - secret:
              name: "hermes-default.4"
              optional: true
          - secret:
              name: "hermes-default.5"
              optional: true
          - secret:
              name: "hermes-default.6"
              optional: true
          - secret:
              name: "hermes-default.7"
              optional: true
          - secret:
              name: "hermes-default.8"
              optional: true
          - secret:
              name: "hermes-default.9"
              optional: true
          - secret:
              name: "hermes-default.10"
              optional: true
          - secret:
              name: "hermes-default.11"
              optional: true
          - secret:
              name: "hermes-default.12"
              optional: true
          - secret:
              name: "hermes-default.13"
              optional: true
          - secret:
              name: "hermes-default.14"
              optional: true
          - secret:
              name: "hermes-default.15"
              optional: true
      - name: "tokens"
        secret:
          secretName: "admin-hermes-default"
      - emptyDir: {}
        name: "tmp"
      - emptyDir: {}
        name: "data"
      - name: "database"
        secret:
          items:
          - key: "uri"
            path: "url"
          secretName: "db"
      - name: "kubernetes"
        projected:
          sources:
          - serviceAccountToken:
              expirationSeconds: 600
              path: "token"
          - configMap:
              name: "kube-root-ca.crt"
      - name: "tls"
        secret:
          secretName: "hermes-tls"
      - configMap:
          items:
          - key: "ca.crt"
            path: "ca.crt"
          name: "company-ca"
        name: "ca-bundle"
---
apiVersion: "v1"
kind: "Service"
metadata:
  labels:
    app.kubernetes.io/managed-by: "hermes"
    app.kubernetes.io/name: "hermes"
    hermes.io/runtime: "default"
  name: "hermes-default"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "hermes.io/v1alpha1"
    kind: "HermesRuntime"
    controller: true
    name: "default"
    uid: "uid-default"
spec:
  ports:
  - appProtocol: "https"
    name: "hooks"
    port: 8080
    targetPort: "hooks"
  selector:
    hermes.io/runtime: "default"
  type: "ClusterIP"
---
apiVersion: "v1"
kind: "Service"
metadata:
  labels:
    app.kubernetes.io/managed-by: "hermes"
    app.kubernetes.io/name: "hermes"
    hermes.io/runtime: "default"
  name: "admin-hermes-default"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "hermes.io/v1alpha1"
    kind: "HermesRuntime"
    controller: true
    name: "default"
    uid: "uid-default"
spec:
  ports:
  - appProtocol: "https"
    name: "admin"
    port: 9090
    targetPort: "admin"
  selector:
    hermes.io/runtime: "default"
  type: "ClusterIP"
---
apiVersion: "v1"
kind: "ServiceAccount"
metadata:
  annotations:
    azure.workload.identity/client-id: "an-id"
  labels:
    app.kubernetes.io/managed-by: "hermes"
    app.kubernetes.io/name: "hermes"
    hermes.io/runtime: "default"
  name: "hermes-default"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "hermes.io/v1alpha1"
    kind: "HermesRuntime"
    controller: true
    name: "default"
    uid: "uid-default"
automountServiceAccountToken: false
