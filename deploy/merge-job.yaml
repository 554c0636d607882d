# Merges the shards once poolcheck-search has ended. Its exit code is the run's verdict.
apiVersion: batch/v1
kind: Job
metadata:
  name: poolcheck-merge
spec:
  backoffLimit: 0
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
          command:
            - sh
            - -c
            - >-
              exec poolcheck merge "/results/$SEED"/shards/*
              --baseline /opt/poolcheck/baseline.jsonc --out "/results/$SEED/merged"
          envFrom:
            - configMapRef:
                name: poolcheck-run
          resources:
            limits:
              cpu: "1"
              memory: 2Gi
          volumeMounts:
            - name: results
              mountPath: /results
