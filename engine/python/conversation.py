"""Each line on descriptor 3 is a request from play, and gets one reply. See wire.ts for how values are written."""
import contextvars, datetime, itertools, json, os, queue, threading
from collections.abc import Iterable, Mapping

import jinja2

os.set_inheritable(3, False)
os.set_blocking(3, True)
requests, replies = open(3, 'rb', closefd=False), open(3, 'w', closefd=False)

EPOCH, MICRO = datetime.datetime(1970, 1, 1), datetime.timedelta(microseconds=1)
calls, inboxes, tickets, turn_ended = {}, {}, itertools.count(), queue.SimpleQueue()
# These leave with the next reply.
warnings, decrypted = [], []


def moment(micros, offset):
    zone = None if offset is None else datetime.timezone(datetime.timedelta(seconds=offset))
    return (EPOCH + micros * MICRO).replace(tzinfo=zone)


READERS = dict(dict=dict, tuple=tuple, datetime=lambda parts: moment(*parts),
               date=lambda parts: moment(*parts).date(), time=lambda parts: moment(*parts).time(),
               timedelta=lambda parts: parts[0] * MICRO)


def unpack(tagged):
    (tag, content), = tagged.items()
    return READERS[tag](content)


def pack(value):
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, bytes):
        return value.decode('utf-8', 'surrogateescape')
    if type(value).__name__ in ('EncryptedString', 'AnsibleVaultEncryptedUnicode'):
        return str(value)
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


class Dropped(BaseException):
    """Ends a call whose question play will not answer."""


def call(function):
    """Lets play call a function by its name."""
    calls[function.__name__] = function
    return function


def is_main():
    return threading.current_thread() is threading.main_thread()


def reply(message):
    print(json.dumps([message, warnings, decrypted]), file=replies, flush=True)
    warnings.clear(), decrypted.clear()
    if not is_main():
        turn_ended.put(None)


def ask(**need):
    """Sets a call aside until play answers. Other calls are served meanwhile, since the answer may depend on them."""
    ticket = next(tickets)
    inboxes[ticket] = inbox = queue.SimpleQueue()
    reply(pack(dict(need=need, ticket=ticket)))
    answer = serve(until=ticket) if is_main() else inbox.get()
    del inboxes[ticket]
    if 'answer' not in answer:
        raise Dropped
    return answer['answer']


def perform(request):
    try:
        outcome = pack({'value': calls[request.pop('call')](**request)})
    except BaseException as error:
        outcome = pack({'error': str(error) or type(error).__name__})
    reply(outcome)


def serve(until=None):
    """One call runs at a time: on the main thread, where signals work, unless a call that is set aside holds that."""
    for line in requests:
        request = json.loads(line, object_hook=unpack)
        if 'call' in request and until is None:
            perform(request)
            continue
        if 'call' in request:
            threading.Thread(target=contextvars.Context().run, args=(perform, request), daemon=True).start()
        elif request['ticket'] == until:
            return request
        else:
            inboxes[request['ticket']].put(request)
        turn_ended.get()
    return {}
