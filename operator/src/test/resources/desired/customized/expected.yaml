---
apiVersion: "apps/v1"
kind: "Deployment"
metadata:
  labels:
    app.kubernetes.io/managed-by: "hermes"
    app.kubernetes.io/name: "hermes"
    hermes.io/runtime: "scripts"
  name: "hermes-scripts"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "hermes.io/v1alpha1"
    kind: "HermesRuntime"
    controller: true
    name: "scripts"
    uid: "uid-scripts"
spec:
  replicas: 1
  revisionHistoryLimit: 2
  selector:
    matchLabels:
      hermes.io/runtime: "scripts"
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: "RollingUpdate"
  template:
    metadata:
      annotations:
        hermes.io/template: "6754d7489bc8311c"
      labels:
        team: "shop"
        hermes.io/runtime: "scripts"
        app.kubernetes.io/managed-by: "hermes"
        app.kubernetes.io/name: "hermes"
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - "run"
        - "/etc/hermes"
        - "--runtime"
        - "scripts"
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
        - "--database-ca"
        - "/run/hermes/database-ca/ca.crt"
        - "--spool"
        - "/var/spool/hermes"
        env:
        - name: "JAVA_OPTS"
          value: "-XX:MaxRAMPercentage=60"
        - name: "HERMES_KUBERNETES_TOKEN_DIR"
          value: "/run/hermes/kubernetes"
        - name: "TZ"
          value: "Asia/Shanghai"
        image: "hermes-with-plugins:1"
        imagePullPolicy: "IfNotPresent"
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: "/livez"
            port: "admin"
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
          periodSeconds: 2
          timeoutSeconds: 5
        resources:
          limits:
            memory: "2Gi"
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
        - mountPath: "/run/hermes/database-ca"
          name: "database-ca"
        - mountPath: "/var/spool/hermes"
          name: "spool"
        - mountPath: "/scripts"
          name: "scripts"
      enableServiceLinks: false
      nodeSelector:
        pool: "events"
      securityContext:
        fsGroup: 10001
        runAsGroup: 10001
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile:
          type: "RuntimeDefault"
      serviceAccountName: "hermes-scripts"
      terminationGracePeriodSeconds: 60
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            hermes.io/runtime: "scripts"
        maxSkew: 1
        topologyKey: "kubernetes.io/hostname"
        whenUnsatisfiable: "ScheduleAnyway"
      volumes:
      - name: "config"
        projected:
          sources:
          - configMap:
              name: "hermes-scripts"
          - secret:
              name: "hermes-scripts"
          - secret:
              name: "hermes-scripts.0"
              optional: true
          - secret:
              name: "hermes-scripts.1"
              optional: true
          - secret:
              name: "hermes-scripts.2"
              optional: true
          - secret:
              name: "hermes-scripts.3"
              optional: true
          - secret:
              name: "hermes-scripts.4"
              optional: true
          - secret:
              name: "hermes-scripts.5"
              optional: true
          - secret:
              name: "hermes-scripts.6"
              optional: true
          - secret:
              name: "hermes-scripts.7"
              optional: true
          - secret:
              name: "hermes-scripts.8"
              optional: true
          - secret:
              name: "hermes-scripts.9"
              optional: true
          - secret:
              name: "hermes-scripts.10"
              optional: true
          - secret:
              name: "hermes-scripts.11"
              optional: true
          - secret:
              name: "hermes-scripts.12"
              optional: true
          - secret:
              name: "hermes-scripts.13"
              optional: true
          - secret:
              name: "hermes-scripts.14"
              optional: true
          - secret:
              name: "hermes-scripts.15"
              optional: true
      - name: "tokens"
        secret:
          secretName: "admin-hermes-scripts"
      - emptyDir: {}
        name: "tmp"
      - emptyDir: {}
        name: "data"
      - name: "database"
        secret:
          items:
          - key: "uri"
            path: "url"
          secretName: "hermes-db-app"
      - name: "database-ca"
        secret:
          items:
          - key: "ca.crt"
            path: "ca.crt"
          secretName: "hermes-db-ca"
      - name: "spool"
        persistentVolumeClaim:
          claimName: "shared"
      - configMap:
          name: "scripts"
        name: "scripts"
---
apiVersion: "v1"
kind: "Service"
metadata:
  annotations:
    example.com/internal: "true"
  labels:
    app.kubernetes.io/managed-by: "hermes"
    app.kubernetes.io/name: "hermes"
    hermes.io/runtime: "scripts"
  name: "hermes-scripts"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "hermes.io/v1alpha1"
    kind: "HermesRuntime"
    controller: true
    name: "scripts"
    uid: "uid-scripts"
spec:
  ports:
  - name: "hooks"
    port: 8080
    targetPort: "hooks"
  selector:
    hermes.io/runtime: "scripts"
  type: "LoadBalancer"
---
apiVersion: "v1"
kind: "Service"
metadata:
  labels:
    app.kubernetes.io/managed-by: "hermes"
    app.kubernetes.io/name: "hermes"
    hermes.io/runtime: "scripts"
  name: "admin-hermes-scripts"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "hermes.io/v1alpha1"
    kind: "HermesRuntime"
    controller: true
    name: "scripts"
    uid: "uid-scripts"
spec:
  ports:
  - name: "admin"
    port: 9090
    targetPort: "admin"
  selector:
    hermes.io/runtime: "scripts"
  type: "ClusterIP"
---
apiVersion: "v1"
kind: "ServiceAccount"
metadata:
  labels:
    app.kubernetes.io/managed-by: "hermes"
    app.kubernetes.io/name: "hermes"
    hermes.io/runtime: "scripts"
  name: "hermes-scripts"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "hermes.io/v1alpha1"
    kind: "HermesRuntime"
    controller: true
    name: "scripts"
    uid: "uid-scripts"
automountServiceAccountToken: false
