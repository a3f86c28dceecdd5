import type { Client, ParsedKey } from 'ssh2';

type Handler = (protocol: Protocol, ...fields: unknown[]) => void;

/** What ssh2 keeps private and offers no option for. Its version is pinned, and a test holds these to it. */
interface Protocol {
  readonly _handlers: Record<'EXT_INFO' | 'SERVICE_ACCEPT' | 'USERAUTH_PK_OK', Handler>;
  authPK(user: string, key: ParsedKey, algorithm?: string, sign?: unknown): void;
}

/** Spares a login two round trips that the protocol does not require. Call it straight after `connect`. */
export function takeShortcuts(client: Client): void {
  const { _protocol: protocol } = client as unknown as { _protocol: Protocol };
  authenticateEarly(protocol);
  signAtOnce(protocol);
}

/**
 * A server whose key has been verified need not first accept the authentication service (RFC 4253, section 10).
 * Only its signature algorithms must be known, and a server that names them does so right after the key exchange.
 */
function authenticateEarly({ _handlers: handlers }: Protocol): void {
  const { EXT_INFO: noteExtensions, SERVICE_ACCEPT: authenticate } = handlers;
  handlers.SERVICE_ACCEPT = (protocol) => {
    handlers.SERVICE_ACCEPT = () => {};
    authenticate(protocol, 'ssh-userauth');
  };
  handlers.EXT_INFO = (protocol, extensions) => {
    noteExtensions(protocol, extensions);
    handlers.SERVICE_ACCEPT(protocol);
  };
}

/**
 * A signature may be sent without asking whether its key would do (RFC 4252, section 7). An agent's key is still asked
 * about, since signing with it may cost the user a confirmation.
 */
function signAtOnce(protocol: Protocol): void {
  const send = protocol.authPK.bind(protocol);
  protocol.authPK = (user, key, algorithm, sign) => {
    if (sign || !key.isPrivateKey()) send(user, key, algorithm, sign);
    else protocol._handlers.USERAUTH_PK_OK(protocol);
  };
}
