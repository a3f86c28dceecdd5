import { arg, defineModule } from '../../engine/module/index.js';
import setup from './setup.js';

export default defineModule({
  ...setup,
  name: 'ansible.builtin.gather_facts',
  summary: 'Gather facts as the start of a play does. It takes the arguments of `setup`.',
  args: { ...setup.args, parallel: arg.bool('Has no effect: all facts come in one round trip.') },
});
