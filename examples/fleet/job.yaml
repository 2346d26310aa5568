# Checks a fleet in ten shards. The volume holds `repos.txt`, the clones that it lists and `policy.toml`, all owned by
# user 1000. Afterwards, `seamlint merge results/*.jsonl` gives the report.
apiVersion: batch/v1
kind: Job
metadata:
  name: seamlint-fleet
spec:
  completionMode: Indexed
  completions: 10
  parallelism: 5
  backoffLimitPerIndex: 2
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: seamlint
          image: registry.example/seamlint:0.1.0
          workingDir: /fleet
          env:
            # As many as `completions`.
            - {name: SHARDS, value: "10"}
          command:
            - sh
            - -c
            - |
              shard=$((JOB_COMPLETION_INDEX + 1))
              mkdir -p results
              seamlint check --repos repos.txt --shard "$shard/$SHARDS" --config policy.toml \
                --jobs 2 --cache-dir "cache/$shard" --format jsonl > "results/$shard.jsonl"
              # Findings and damaged repositories are results. Only a shard that did not end is worth another try.
              tail -n 1 "results/$shard.jsonl" | grep -q '^{"kind":"shard"'
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: fleet, mountPath: /fleet}
      volumes:
        # It must be `ReadWriteMany`.
        - name: fleet
          persistentVolumeClaim: {claimName: seamlint-fleet}
