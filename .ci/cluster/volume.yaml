# What the Job's claim is bound to.
apiVersion: v1
kind: PersistentVolume
metadata:
  name: results
spec:
  accessModes: [ReadWriteMany]
  capacity: {storage: 5Gi}
  hostPath: {path: /run/cluster/results}
