interface Values {
  image: string;
  replicas: number;
}

export default function shop({ values: { image, replicas } }: { values: Values }): object[] {
  const labels = { app: 'shop' };
  const metadata = { name: 'shop', labels };
  const pod = {
    containers: [{ name: 'shop', image, volumeMounts: [{ name: 'proxies', mountPath: '/etc/shop/proxies' }] }],
    volumes: [{ name: 'proxies', configMap: { name: 'trusted-proxies' } }],
  };
  return [
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod } },
    },
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { selector: labels, ports: [{ port: 80 }] } },
  ];
}
