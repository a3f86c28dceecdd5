"""Runs plugins for play with the user's ansible-core. Each line on descriptor 3 is a request, and gets one reply."""
import datetime, json, os, signal, sys, types
from collections.abc import Iterable, Mapping, MutableMapping

del sys.path[0]
signal.signal(signal.SIGINT, signal.SIG_DFL)
os.set_inheritable(3, False)
os.set_blocking(3, True)

import jinja2
from ansible.parsing.dataloader import DataLoader
from ansible.plugins import loader as plugins
from ansible.template import Templar
from ansible.utils.collection_loader import AnsibleCollectionConfig
from ansible.utils.display import Display

if hasattr(plugins, 'init_plugin_loader'):
    plugins.init_plugin_loader()
if hasattr(sys.modules['ansible.template'], 'trust_as_template'):
    as_data = lambda value: value
else:  # Before 2.19, text is a template unless it is marked.
    from ansible.utils.unsafe_proxy import wrap_var as as_data

EPOCH, MICRO = datetime.datetime(1970, 1, 1), datetime.timedelta(microseconds=1)
files, environment, warnings = DataLoader(), jinja2.Environment(), []


def warn(msg, *_, **__):
    # Deprecations are not printed, so neither is the advice that comes with them.
    if not str(msg).startswith('Deprecation warnings can be disabled'):
        warnings.append(str(msg))


Display().warning = warn


def moment(micros, offset):
    zone = None if offset is None else datetime.timezone(datetime.timedelta(seconds=offset))
    return (EPOCH + micros * MICRO).replace(tzinfo=zone)


READERS = dict(dict=dict, tuple=tuple, datetime=lambda parts: moment(*parts),
               date=lambda parts: moment(*parts).date(), timedelta=lambda parts: parts[0] * MICRO)


def unpack(tagged):
    (tag, content), = tagged.items()
    return READERS[tag](content)


def pack(value):
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, bytes):
        return value.decode('utf-8', 'surrogateescape')
    if isinstance(value, Mapping):
        return {'dict': [[pack(key), pack(item)] for key, item in value.items()]}
    if isinstance(value, tuple):
        return {'tuple': pack(list(value))}
    if isinstance(value, datetime.datetime):
        offset = value.utcoffset()
        return {'datetime': [(value.replace(tzinfo=None) - EPOCH) // MICRO, None if offset is None else int(offset.total_seconds())]}
    if isinstance(value, datetime.date):
        return {'date': [(value - EPOCH.date()) // MICRO, None]}
    if isinstance(value, datetime.timedelta):
        return {'timedelta': [value // MICRO]}
    return [pack(item) for item in value] if isinstance(value, Iterable) and not isinstance(value, jinja2.Undefined) else str(value)


class Need(BaseException):
    """Ends a call that lacks something which only play can give. play then calls again with it."""


class Variables(MutableMapping):
    """The task's variables, of which play evaluates only those that are read."""

    def __init__(self, names, known):
        self.names, self.known = names, as_data(known)

    def __iter__(self):
        if self.names is None:
            raise Need({'variable': None})
        return iter(dict.fromkeys([*self.names, *self.known]))

    def __contains__(self, name):
        return name in self.known or name in iter(self)

    def __getitem__(self, name):
        if name not in self.known and name in self:
            raise Need({'variable': name})
        return self.known[name]

    def __setitem__(self, name, value):
        self.known[name] = value

    def __delitem__(self, name):
        self.known.pop(name, None)

    def __len__(self):
        return sum(1 for _ in self)

    def copy(self):
        return Variables(self.names, dict(self.known))


def add_folders(folders, playbook_folders):
    for kind, folder in folders:
        getattr(plugins, kind + '_loader').add_directory(folder)
    AnsibleCollectionConfig.playbook_paths = playbook_folders


def has(kind, name):
    loader = getattr(plugins, kind + '_loader')
    try:
        return loader.get(name) is not None if kind in ('filter', 'test') else loader.has_plugin(name)
    except KeyError:
        return False


def apply(kind, name, args, keywords, variables):
    if (kind + name) not in environment.filters:
        plugin = getattr(plugins, kind + '_loader').get(name)
        environment.filters[kind + name] = getattr(plugin, 'j2_function', plugin)
    context = jinja2.runtime.Context(environment, Variables(**variables), name, {})
    return environment.call_filter(kind + name, args[0], args[1:], keywords, context=context)


def lookup(name, terms, keywords, folder, variables):
    files.set_basedir(folder)
    variables = Variables(**variables)
    plugin = plugins.lookup_loader.get(name, loader=files, templar=Templar(loader=files, variables=variables))
    found = plugin.run(as_data(terms), variables=variables, **as_data(keywords))
    return [] if found is None else [found] if isinstance(found, (str, Mapping)) or not isinstance(found, Iterable) else list(found)


def inventory(name, path):
    from ansible.inventory.data import InventoryData
    plugin, data = plugins.inventory_loader.get(name), InventoryData()
    if not plugin.verify_file(path):
        raise ValueError("it does not accept a file of this name")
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


def action(name, module, args, check, diff, replies, folder, variables):
    """Runs an action plugin up to the first module whose reply is not yet among `replies`."""
    from ansible.playbook.play_context import PlayContext
    from ansible.playbook.task import Task
    files.set_basedir(folder)
    task, variables = Task(), Variables(**variables)
    task.action, task.args, task.check_mode, task.diff = module, as_data(args), check, diff
    plugin = plugins.action_loader.get(name, task=task, connection=NoConnection(), play_context=PlayContext(), loader=files,
                                       templar=Templar(loader=files, variables=variables), shared_loader_obj=plugins)

    def execute(module_name=None, module_args=None, *_, **__):
        if not replies:
            raise Need({'module': module_name or module, 'args': task.args if module_args is None else module_args})
        return replies.pop(0)

    plugin._execute_module = execute
    plugin._early_needs_tmp_path = lambda: False
    plugin._remove_tmp_path = lambda *_, **__: None
    return plugin.run(task_vars=variables)


def answer(request):
    try:
        return pack({'value': globals()[request.pop('call')](**request), 'warnings': warnings})
    except Need as need:
        return pack({'need': need.args[0]})
    except (Exception, SystemExit) as error:
        return pack({'error': str(error) or type(error).__name__, 'warnings': warnings})
    finally:
        warnings.clear()


with open(3, 'rb', closefd=False) as requests, open(3, 'w', closefd=False) as out:
    for line in requests:
        print(json.dumps(answer(json.loads(line, object_hook=unpack))), file=out, flush=True)
