"""Runs plugins for play with the user's ansible-core."""
import contextlib, os, re, runpy, signal, sys, types
from collections.abc import Iterable, Mapping, MutableMapping
from concurrent import futures

signal.signal(signal.SIGINT, signal.SIG_DFL)
# play's own folder gets no compiled files, and is not for plugins to import from.
as_given, sys.dont_write_bytecode = sys.dont_write_bytecode, True
from conversation import ask, call, decrypted, serve, warnings
del sys.path[0]
sys.dont_write_bytecode = as_given

import jinja2
from ansible.parsing import vault
from ansible.parsing.dataloader import DataLoader
from ansible.plugins import loader as plugins
from ansible.template import Templar
from ansible.utils.collection_loader import AnsibleCollectionConfig
from ansible.utils.display import Display

if hasattr(plugins, 'init_plugin_loader'):
    plugins.init_plugin_loader()
trust = getattr(sys.modules['ansible.template'], 'trust_as_template', None)
if trust:
    as_data = lambda value: value
else:  # Before 2.19, text is a template unless it is marked.
    from ansible.utils.unsafe_proxy import wrap_var as as_data

environment, passwords = jinja2.Environment(), []


def warn(msg, *_, **__):
    # Deprecations are not printed, so neither is the advice that comes with them.
    if not str(msg).startswith('Deprecation warnings can be disabled'):
        warnings.append(str(msg))


def decrypt(*args, original=vault.VaultLib.decrypt_and_get_vault_id, **keywords):
    opened = original(*args, **keywords)
    decrypted.append(opened[0].decode('utf-8', 'replace'))
    return opened


Display().warning, vault.VaultLib.decrypt_and_get_vault_id = warn, decrypt


class Variables(MutableMapping):
    """The task's variables, of which play evaluates only those that are read."""

    def __init__(self, known=(), names=None):
        self.known, self.names = dict(known), names

    def __iter__(self):
        if self.names is None:
            self.names = dict.fromkeys(ask(variable=None))
        return iter([*self.names, *(name for name in self.known if name not in self.names)])

    def __contains__(self, name):
        return name in self.known or name in iter(self)

    def __getitem__(self, name):
        if name not in self.known and name in self:
            self.known.update(as_data(ask(variable=name)))
            del self.names[name]
        return self.known[name]

    def __setitem__(self, name, value):
        self.known[name] = value

    def __delitem__(self, name):
        self.known.pop(name, None)

    def __len__(self):
        return sum(1 for _ in self)

    def copy(self):
        return Variables(self.known, self.names and dict(self.names))


def with_named_variables(evaluate):
    """From 2.19 a Templar works only on a real dict, so it is given one of the variables that its text names."""
    def evaluate_on_dict(templar, *args, **keywords):
        variables = templar.available_variables
        if isinstance(variables, Variables):
            for word in re.findall(r'\\.|\w+', repr([args, keywords])):
                variables.get(word)
            templar.available_variables = dict(variables.known)
        try:
            return evaluate(templar, *args, **keywords)
        finally:
            templar.available_variables = variables
    return evaluate_on_dict


for method in ('template', 'evaluate_expression', 'evaluate_conditional', 'resolve_variable_expression') if trust else ():
    setattr(Templar, method, with_named_variables(getattr(Templar, method)))


def within_template(work):
    """From 2.19 a Templar's `environment` works only while some template is being evaluated."""
    outcome = futures.Future()

    def run():
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    Templar(variables={'run': run}).evaluate_expression(trust('run()')) if trust else run()
    return outcome.result()


@contextlib.contextmanager
def loader_in(folder):
    files = DataLoader()
    files.set_basedir(folder)
    files.set_vault_secrets(passwords)
    try:
        yield files
    finally:
        files.cleanup_all_tmp_files()


@call
def set_passwords(keys):
    passwords.extend((label, vault.VaultSecret(bytes.fromhex(password))) for label, password in keys)
    if hasattr(vault, 'VaultSecretsContext'):
        vault.VaultSecretsContext.initialize(vault.VaultSecretsContext(passwords))


@call
def add_folders(folders, playbook_folders):
    for kind, folder in folders:
        getattr(plugins, kind + '_loader').add_directory(folder)
    AnsibleCollectionConfig.playbook_paths = playbook_folders


@call
def names_in(kind, path):
    table = runpy.run_path(path, run_name='ansible.plugins.%s.%s' % (kind, os.path.basename(path)[:-3]))[kind.title() + 'Module']()
    return list(getattr(table, kind + 's')())


@call
def has(kind, name):
    loader = getattr(plugins, kind + '_loader')
    try:
        return loader.get(name) is not None if kind in ('filter', 'test') else loader.has_plugin(name)
    except KeyError:
        return False


@call
def apply(kind, name, args, keywords):
    if (kind + name) not in environment.filters:
        plugin = getattr(plugins, kind + '_loader').get(name)
        environment.filters[kind + name] = getattr(plugin, 'j2_function', plugin)
    context = jinja2.runtime.Context(environment, Variables(), name, {})
    return environment.call_filter(kind + name, args[0], args[1:], keywords, context=context)


@call
def lookup(name, terms, keywords, folder):
    with loader_in(folder) as files:
        variables = Variables()
        plugin = plugins.lookup_loader.get(name, loader=files, templar=Templar(loader=files, variables=variables))
        found = within_template(lambda: plugin.run(as_data(terms), variables=variables, **as_data(keywords)))
        return [] if found is None else [found] if isinstance(found, (str, Mapping)) or not isinstance(found, Iterable) else list(found)


@call
def inventory(name, path):
    from ansible.inventory.data import InventoryData
    plugin, data = plugins.inventory_loader.get(name), InventoryData()
    if not plugin.verify_file(path):
        raise ValueError("it does not accept a file of this name")
    with loader_in(os.getcwd()) as files:
        plugin.parse(data, files, path, cache=True)
    if getattr(plugin, '_cache', None) is not None and hasattr(plugin, 'update_cache_if_changed'):
        plugin.update_cache_if_changed()
    listing = {name: dict(hosts=[host.name for host in group.hosts], vars=group.vars, children=[child.name for child in group.child_groups])
               for name, group in data.groups.items()}
    listing['all']['hosts'] = list(data.hosts)
    own = lambda host: {key: value for key, value in host.vars.items() if key not in ('inventory_file', 'inventory_dir')}
    return dict(listing, _meta={'hostvars': {name: own(host) for name, host in data.hosts.items()}})


class NoConnection:
    _shell = types.SimpleNamespace(tmpdir='')
    transport, socket_path, has_native_async, become = 'ssh', None, False, None

    def __getattr__(self, name):
        raise AttributeError("it uses Ansible's connection, which play does not have")


@call
def action(name, module, args, check, diff, folder, search_path):
    from ansible.playbook.play_context import PlayContext
    from ansible.playbook.task import Task
    task, variables = Task(), Variables()
    task.action, task.args, task.check_mode, task.diff = module, as_data(args), check, diff
    task.get_search_path = lambda: search_path

    def execute(module_name=None, module_args=None, *_, **__):
        return ask(module=module_name or module, args=task.args if module_args is None else module_args)

    with loader_in(folder) as files:
        plugin = plugins.action_loader.get(name, task=task, connection=NoConnection(), play_context=PlayContext(), loader=files,
                                           templar=Templar(loader=files, variables=variables), shared_loader_obj=plugins)
        plugin._execute_module = execute
        plugin._early_needs_tmp_path = lambda: False
        plugin._remove_tmp_path = lambda *_, **__: None
        return plugin.run(task_vars=variables)


serve()
