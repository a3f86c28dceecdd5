import type { JsonObject } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import { isObject, objectsAt, parseJsonIfValid, textAt } from '../objects.js';

const LONGEST_PLAIN_ANSWER = 500;

/** The API server's refusal of a request. */
export class ApiError extends PlayError {
  /** The `Status` object; empty where the answer was plain text. */
  readonly body: JsonObject;

  constructor(
    readonly status: number,
    readonly text: string,
  ) {
    const body = parseJsonIfValid(text);
    super(textAt(body, 'message') ?? `HTTP ${status}: ${text.trim().slice(0, LONGEST_PLAIN_ANSWER)}`, {
      hint: status === 401 ? 'The cluster refused the credentials. Log in again, or check the kubeconfig.' : undefined,
    });
    this.body = isObject(body) ? body : {};
  }

  get reason(): string | undefined {
    return textAt(this.body, 'reason');
  }

  get causes(): { reason: string; field: string; message: string }[] {
    return objectsAt(this.body, 'details', 'causes').map((cause) => ({
      reason: textAt(cause, 'reason') ?? '',
      field: textAt(cause, 'field') ?? '',
      message: textAt(cause, 'message') ?? '',
    }));
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** Gives `undefined` where the server answers with one of `statuses`. */
export async function unless<T>(statuses: readonly number[], request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (hasStatus(error, ...statuses)) return undefined;
    throw error;
  }
}
