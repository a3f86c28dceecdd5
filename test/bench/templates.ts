// Measures the template engine: npm run bench -- templates
import type { TemplateContext } from '../../engine/template/context.js';
import { checkCondition, renderSource, resolve, variableNow, withVariables } from '../../engine/template/index.js';
import { LazyDict, TemplateText, type Value } from '../../engine/values/model.js';
import { contextOf } from '../template/support.js';

async function measure(name: string, runs: number, work: (run: number) => Promise<unknown>) {
  for (let run = 0; run < runs / 10; run++) await work(-1 - run);
  const before = process.cpuUsage();
  for (let run = 0; run < runs; run++) await work(run);
  const { user, system } = process.cpuUsage(before);
  const perSecond = Math.round((runs * 1e6) / (user + system));
  console.log(`${perSecond.toLocaleString('en').padStart(10)} a CPU second  ${name}`);
}

const context = contextOf(`
port: 8080
app: { name: shop, url: "http://{{ app.name }}:{{ port }}" }
packages: [git, curl, vim]
`);
for (const text of ['{{ port + 1 }}', '{{ missing | default(port) }}', '{{ packages | join(",") }}', '{{ app.url }}']) {
  const template = new TemplateText(text);
  await measure(text, 500_000, () => resolve(template, context));
}
await measure('a condition', 500_000, () => checkCondition("port > 80 and 'git' in packages", context));
await measure('a template never seen before', 20_000, (run) =>
  resolve(new TemplateText(`{{ port + ${run} }}`), context),
);

const hosts = Array.from({ length: 200 }, (_, index) => `web${index}`);
const address = new TemplateText('10.0.0.{{ number }}');
const contexts = new Map<Value, TemplateContext>();
const variablesOf = (host: TemplateContext) =>
  new LazyDict(
    () => host.scope.names(),
    (name) => variableNow(name as string, host),
  );
const hostvars = new LazyDict(
  () => hosts,
  (host) => variablesOf(contexts.get(host)!),
);
hosts.forEach((host, number) => {
  contexts.set(host, withVariables(context, new Map(Object.entries({ hosts, hostvars, number, address }))));
});
const addresses = new TemplateText("{{ hosts | map('extract', hostvars, 'address') | join(',') }}");
await measure('a templated variable of 200 hosts', 1000, (run) =>
  resolve(addresses, contexts.get(hosts.at(run % 200)!)!),
);

const file = {
  path: 'long.j2',
  text: '{% for n in range(10000) %}\nserver {{ app.name }}{{ n }}:{{ port }}\n{% endfor %}\n',
};
await measure('a file of 10,000 lines', 100, () => renderSource(file, context));
