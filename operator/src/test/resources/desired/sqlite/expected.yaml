---
apiVersion: "apps/v1"
kind: "Deployment"
metadata:
  labels:
    app.kubernetes.io/managed-by: "hermes"
    app.kubernetes.io/name: "hermes"
    hermes.io/runtime: "small"
  name: "hermes-small"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "hermes.io/v1alpha1"
    kind: "HermesRuntime"
    controller: true
    name: "small"
    uid: "uid-small"
spec:
  replicas: 1
  revisionHistoryLimit: 2
  selector:
    matchLabels:
      hermes.io/runtime: "small"
  strategy:
    type: "Recreate"
  template:
    metadata:
      annotations:
        hermes.io/template: "59ad9850cf8cc514"
      labels:
        app.kubernetes.io/managed-by: "hermes"
        app.kubernetes.io/name: "hermes"
        hermes.io/runtime: "small"
    spec:
      automountServiceAccountToken: false
      containers:
      - args:
        - "run"
        - "/etc/hermes"
        - "--runtime"
        - "small"
        - "--bind"
        - "0.0.0.0"
        - "--admin-tokens"
        - "/run/hermes/tokens"
        - "--drain-delay"
        - "5s"
        - "--data"
        - "/var/lib/hermes"
        - "--spool"
        - "/var/lib/hermes/spool"
        env:
        - name: "JAVA_OPTS"
          value: "-XX:MaxRAMPercentage=60"
        - name: "HERMES_KUBERNETES_TOKEN_DIR"
          value: "/run/hermes/kubernetes"
        image: "hermes:1"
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
        - mountPath: "/run/hermes/kubernetes"
          name: "kubernetes"
      enableServiceLinks: false
      securityContext:
        fsGroup: 10001
        runAsGroup: 10001
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile:
          type: "RuntimeDefault"
      serviceAccountName: "hermes-small"
      terminationGracePeriodSeconds: 60
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            hermes.io/runtime: "small"
        maxSkew: 1
        topologyKey: "kubernetes.io/hostname"
        whenUnsatisfiable: "ScheduleAnyway"
      volumes:
      - name: "config"
        projected:
          sources:
          - configMap:
              name: "hermes-small"
          - secret:
              name: "hermes-small"
          - secret:
              name: "hermes-small.0"
              optional: true
          - secret:
              name: "hermes-small.1"
              optional: true
          - secret:
              name: "hermes-small.2"
              optional: true
          - secret:
              name: "hermes-small.3"
              optional: true
          - secret:
              name: "hermes-small.4"
              optional: true
          - secret:
              name: "hermes-small.5"
              optional: true
          - secret:
              name: "hermes-small.6"
              optional: true
          - secret:
              name: "hermes-small.7"
              optional: true
          - secret:
              name: "hermes-small.8"
              optional: true
          - secret:
              name: "hermes-small.9"
              optional: true
          - secret:
              name: "hermes-small.10"
              optional: true
          - secret:
              name: "hermes-small.11"
              optional: true
          - secret:
              name: "hermes-small.12"
              optional: true
          - secret:
              name: "hermes-small.13"
              optional: true
          - secret:
              name: "hermes-small.14"
              optional: true
          - secret:
              name: "hermes-small.15"
              optional: true
      - name: "tokens"
        secret:
          secretName: "admin-hermes-small"
      - emptyDir: {}
        name: "tmp"
      - name: "data"
        persistentVolumeClaim:
          claimName: "hermes-small"
      - name: "kubernetes"
        projected:
          sources:
          - serviceAccountToken:
              expirationSeconds: 600
              path: "token"
          - configMap:
              name: "kube-root-ca.crt"
---
apiVersion: "v1"
kind: "Service"
metadata:
  labels:
    app.kubernetes.io/managed-by: "hermes"
    app.kubernetes.io/name: "hermes"
    hermes.io/runtime: "small"
  name: "hermes-small"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "hermes.io/v1alpha1"
    kind: "HermesRuntime"
    controller: true
    name: "small"
    uid: "uid-small"
spec:
  ports:
  - name: "hooks"
    port: 8080
    targetPort: "hooks"
  selector:
    hermes.io/runtime: "small"
  type: "ClusterIP"
---
apiVersion: "v1"
kind: "Service"
metadata:
  labels:
    app.kubernetes.io/managed-by: "hermes"
    app.kubernetes.io/name: "hermes"
    hermes.io/runtime: "small"
  name: "admin-hermes-small"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "hermes.io/v1alpha1"
    kind: "HermesRuntime"
    controller: true
    name: "small"
    uid: "uid-small"
spec:
  ports:
  - name: "admin"
    port: 9090
    targetPort: "admin"
  selector:
    hermes.io/runtime: "small"
  type: "ClusterIP"
---
apiVersion: "v1"
kind: "ServiceAccount"
metadata:
  labels:
    app.kubernetes.io/managed-by: "hermes"
    app.kubernetes.io/name: "hermes"
    hermes.io/runtime: "small"
  name: "hermes-small"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "hermes.io/v1alpha1"
    kind: "HermesRuntime"
    controller: true
    name: "small"
    uid: "uid-small"
automountServiceAccountToken: false
---
apiVersion: "v1"
kind: "PersistentVolumeClaim"
metadata:
  labels:
    app.kubernetes.io/managed-by: "hermes"
    app.kubernetes.io/name: "hermes"
    hermes.io/runtime: "small"
  name: "hermes-small"
  namespace: "shop"
spec:
  accessModes:
  - "ReadWriteOnce"
  resources:
    requests:
      storage: "2Gi"
  storageClassName: "fast"
