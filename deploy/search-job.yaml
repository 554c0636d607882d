# One pod per shard. docs/nightly.md gives the commands, and what must exist first.
apiVersion: batch/v1
kind: Job
metadata:
  name: poolcheck-search
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimitPerIndex: 1
  activeDeadlineSeconds: 10800
  podFailurePolicy:
    rules:
      # A retry could hide a finding (exit code 1), and would repeat invalid input (exit code 2).
      - action: FailIndex
        onExitCodes:
          containerName: poolcheck
          operator: In
          values: [1, 2]
      - action: Ignore
        onPodConditions:
          - type: DisruptionTarget
            status: "True"
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
      volumes:
        - name: results
          persistentVolumeClaim:
            claimName: poolcheck-results
      containers:
        - name: poolcheck
          image: poolcheck
          imagePullPolicy: IfNotPresent
          # Indexes count from 0 and shards from 1. Each attempt gets its own output directory.
          command:
            - sh
            - -c
            - >-
              exec poolcheck audit dev.poolcheck.flaws.repaired.WorkerPoolSubject
              --budget "$BUDGET" --seed "$SEED" --shard "$((JOB_COMPLETION_INDEX + 1))/$SHARDS"
              --baseline /opt/poolcheck/baseline.jsonc --out "/results/$SEED/shards/$POD"
          envFrom:
            - configMapRef:
                name: poolcheck-run
          env:
            - name: SHARDS # The same as completions.
              value: "4"
            - name: BUDGET
              value: 1h
            - name: POD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
          # poolcheck starts a JVM with a heap of 1 GiB for each CPU of the limit.
          resources:
            limits:
              cpu: "2"
              memory: 4Gi
          volumeMounts:
            - name: results
              mountPath: /results
