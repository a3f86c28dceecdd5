import { expect, test } from 'vitest';
import { loadSettings } from '../../engine/config/settings.js';
import { CONNECTION_VARIABLES, describeConnection } from '../../engine/host/connections.js';
import { localUser } from '../../engine/host/describe.js';
import { Secrets } from '../../engine/values/secrets.js';
import { LOCAL, request, useConnections } from './support.js';

const connect = useConnections();
const settings = loadSettings({ cwd: '/', env: { ANSIBLE_REMOTE_USER: 'setting', ANSIBLE_BECOME: 'yes' } });

test('variables outrank keywords, which outrank flags, which outrank settings', () => {
  const keywords = { remote_user: 'keyword' };
  const users = [
    describeConnection(request({ ansible_ssh_user: 'specific', ansible_user: 'variable' }), {}, settings),
    describeConnection(request({ ansible_user: 'variable' }, { keywords }), { user: 'flag' }, settings),
    describeConnection(request({}, { keywords }), { user: 'flag' }, settings),
    describeConnection(request({}), { user: 'flag' }, settings),
    describeConnection(request({}), {}, settings),
  ].map(({ user }) => user);
  expect(users).toEqual(['specific', 'variable', 'keyword', 'flag', 'setting']);
});

test("become reads its own method's variables only", () => {
  const variables = {
    ansible_become_method: 'ansible.builtin.su',
    ansible_su_pass: 123456,
    ansible_sudo_user: 'other',
  };
  const { become } = describeConnection(request(variables), {}, settings);
  expect(become).toEqual({ method: 'su', user: 'root', executable: 'su', flags: '', password: '123456' });
  expect(
    describeConnection(request({ ansible_become: 'no' }, { keywords: { become: true } }), {}, settings).become,
  ).toBeUndefined();
  expect(CONNECTION_VARIABLES).toEqual(expect.arrayContaining(Object.keys(variables)));
});

test('becoming the user that one already is needs no program', async () => {
  const keywords = { become: true, become_user: localUser(), become_exe: '/no/such/sudo' };
  expect((await connect().host(request(LOCAL, { keywords })).run(['true'])).rc).toBe(0);
});

test('passwords are masked', () => {
  const secrets = new Secrets();
  connect({ secrets }).host(
    request({ ansible_password: 'login-word', ansible_become: true, ansible_become_pass: 'become-word' }),
  );
  expect(secrets.mask('login-word become-word')).toBe('******** ********');
});

test('what cannot be done is refused by name', async () => {
  expect(() => connect().host(request({ ansible_connection: 'winrm' }))).toThrow("'winrm' is not supported");
  expect(() => connect().host(request({ ansible_port: 'ssh' }))).toThrow('ansible_port must be a whole number');
  const keywords = { become: true, become_user: 'other', become_method: 'pbrun' };
  await expect(connect().host(request(LOCAL, { keywords })).run(['true'])).rejects.toThrow("'pbrun' is not supported");
});
