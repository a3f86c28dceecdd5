apiVersion: v1
kind: ConfigMap
metadata:
  name: pages
data:
  index.html: Welcome
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
        - name: main
          image: busybox:1.37
          command: [httpd, -f, -h, /pages, -p, '8080']
          volumeMounts:
            - { name: pages, mountPath: /pages }
      volumes:
        - { name: pages, configMap: { name: pages } }
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: { app: web }
  ports:
    - { port: 80, targetPort: 8080 }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  replicas: 1
  selector:
    matchLabels: { app: api }
  template:
    metadata:
      labels: { app: api }
    spec:
      containers:
        - name: main
          image: busybox:1.37
          command: [httpd, -f, -h, /pages, -p, '9090']
          volumeMounts:
            - { name: pages, mountPath: /pages }
      volumes:
        - { name: pages, configMap: { name: pages } }
---
apiVersion: v1
kind: Service
metadata:
  name: api
spec:
  selector: { app: api }
  ports:
    - { port: 80, targetPort: 9090 }
