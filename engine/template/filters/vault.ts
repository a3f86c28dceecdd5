import { PlayError } from '../../values/errors.js';
import { requireText } from '../../values/python-strings.js';
import { toText } from '../../values/python.js';
import { seal } from '../../values/vault-cipher.js';
import { Keyring } from '../../values/vault.js';
import { defineFilter } from '../library.js';
import { isOn } from './support.js';

const USUAL_ID = 'filter_default';

export const VAULT_FILTERS = {
  vault: defineFilter({
    summary: 'Encrypts text as a vault. Without a salt it differs each time.',
    parameters: ['secret', 'salt?', 'vault_id?', 'wrap_object?'],
    run(value, [password, salt, id = USUAL_ID, wrap], evaluation) {
      if (isOn(wrap))
        throw new PlayError('wrap_object is not supported', { hint: "Write '!vault |' before the text." });
      const options = { label: id === 'default' ? undefined : toText(id), salt: toText(salt ?? '') };
      return evaluation.once(() => seal(Buffer.from(requireText(value)), Buffer.from(requireText(password)), options));
    },
  }),
  unvault: defineFilter({
    summary: "Decrypts a vault's text with a password.",
    parameters: ['secret', 'vault_id?'],
    run(value, [password, id = USUAL_ID], { context }) {
      const text = requireText(value);
      if (!text.startsWith('$ANSIBLE_VAULT')) return text;
      const keyring = new Keyring([{ id: toText(id), password: Buffer.from(requireText(password)) }]);
      const plain = keyring.open(text, 'the text').plain.toString();
      context.services.secrets.add(plain);
      return plain;
    },
  }),
};
