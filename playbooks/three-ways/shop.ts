import type { Kubernetes, ScriptContext } from 'play-engine';

interface Values {
  greeting: string;
  image: string;
  services: Record<string, { replicas: number; port: number }>;
}

function server(name: string, image: string, replicas: number, port: number): Kubernetes[] {
  const labels = { app: name };
  const container = {
    name: 'main',
    image,
    command: ['httpd', '-f', '-h', '/pages', '-p', `${port}`],
    volumeMounts: [{ name: 'pages', mountPath: '/pages' }],
  };
  const pod = { containers: [container], volumes: [{ name: 'pages', configMap: { name: 'pages' } }] };
  return [
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name },
      spec: { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod } },
    },
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name },
      spec: { selector: labels, ports: [{ port: 80, targetPort: port }] },
    },
  ];
}

export default ({ values }: ScriptContext<Values>): Kubernetes[] => [
  { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'pages' }, data: { 'index.html': values.greeting } },
  ...Object.entries(values.services).flatMap(([name, { replicas, port }]) =>
    server(name, values.image, replicas, port),
  ),
];
