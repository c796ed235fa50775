# Runs the catalogue as four shards and merges them. The Job completes only if the suite passes.
# Put in your own image, and a storage class that several nodes can write to.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: harrier-results
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 5Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: harrier
spec:
  completionMode: Indexed
  completions: 4 # the same as SHARDS, below
  parallelism: 4 # at least 2, since the first pod waits for the others
  activeDeadlineSeconds: 3600
  # A killed pod is replaced. One that exits with a code of Harrier's is not, and the others go on.
  backoffLimitPerIndex: 2
  podFailurePolicy:
    rules:
      - action: FailIndex
        onExitCodes: {containerName: harrier, operator: In, values: [1, 2, 3]}
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: harrier
          image: harrier:local
          command: [tini, -g, --, run-shard] # -g passes SIGTERM on to Harrier too
          args: [--all] # as for "harrier run"
          env:
            - {name: SHARDS, value: "4"}
            - name: JOB_UID
              valueFrom:
                fieldRef: {fieldPath: "metadata.labels['batch.kubernetes.io/controller-uid']"}
            # A folder for each Job, so that an earlier Job's shard cannot stand in for a missing one.
            - {name: RESULTS, value: /results/$(JOB_UID)}
          resources:
            # No CPU limit: throttling would show in the latencies.
            requests: {cpu: "2", memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: results, mountPath: /results}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: results
          persistentVolumeClaim: {claimName: harrier-results}
        - name: tmp
          emptyDir: {}
