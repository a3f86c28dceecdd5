import { arg, type ArgumentsOf } from '../../../engine/module/index.js';
import { chartArgs } from './chart.js';
import { helmArgs, releaseArgs } from './program.js';

const OFF = { default: false } as const;

export const deployArgs = {
  ...releaseArgs,
  release_state: arg.choice(['present', 'absent'], 'Whether it should be installed.', {
    default: 'present',
    aliases: ['state'],
  }),
  ...chartArgs,
  insecure_skip_tls_verify: arg.bool("Do not check the repository's certificate.", {
    ...OFF,
    aliases: ['skip_tls_certs_check'],
  }),
  create_namespace: arg.bool('Create the namespace if need be.', OFF),
  reset_values: arg.bool("Start an upgrade from the chart's values.", { default: true }),
  reuse_values: arg.bool("With `reset_values: false`, start from the last release's values."),
  reset_then_reuse_values: arg.bool(
    "With `reset_values: false`, start from the chart's values, then the last release's.",
    OFF,
  ),
  wait: arg.bool('Wait until the objects are ready, or gone.', OFF),
  timeout: arg.str('How long Helm may take, such as `10m`.'),
  wait_timeout: arg.str('The same, for `wait` only.'),
  atomic: arg.bool('Undo a failed installation or upgrade.', OFF),
  force: arg.bool('Replace objects instead of patching them.', OFF),
  replace: arg.bool('Install over an uninstalled release of that name.', OFF),
  purge: arg.bool("Delete an uninstalled release's history.", { default: true }),
  history_max: arg.int('How many revisions to keep.'),
  skip_crds: arg.bool("Leave out the chart's CustomResourceDefinitions.", OFF),
  skip_schema_validation: arg.bool("Do not check the values against the chart's schema.", OFF),
  take_ownership: arg.bool('Take over objects that are not yet part of the release.', OFF),
  post_renderer: arg.str('What edits the rendered objects: a program for Helm 3, a plugin for Helm 4.'),
  ...helmArgs,
};

export type DeployArgs = ArgumentsOf<typeof deployArgs>;
