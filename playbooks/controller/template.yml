apiVersion: play.internal/v1alpha1
kind: Template
metadata:
  name: web
spec:
  serviceAccountName: deployer
  vars: [production]
  schema:
    required: [greeting]
    properties:
      greeting: { type: string }
      replicas: { type: integer, default: 1 }
  template: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ release.name }}
    data:
      index.html: {{ values.greeting | to_json }}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: {{ release.name }}
    spec:
      replicas: {{ values.replicas }}
      selector:
        matchLabels: { app: {{ release.name }} }
      template:
        metadata:
          labels: { app: {{ release.name }} }
        spec:
          containers:
            - name: web
              image: busybox
              command: [httpd, -f, -p, '8080', -h, /site]
              volumeMounts: [{ name: site, mountPath: /site }]
          volumes:
            - { name: site, configMap: { name: {{ release.name }} } }
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: {{ release.name }}
    spec:
      selector: { app: {{ release.name }} }
      ports: [{ port: 80, targetPort: 8080 }]
