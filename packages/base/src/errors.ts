/**
 * Something that the user can fix: bad usage, an unreadable file, a missing key. The message says where, what and
 * what next, and is shown with no stack trace. Any other exception is a bug of ours.
 */
export class SwarphError extends Error {
  override name = 'SwarphError';
  /** The input was read and judged unfit, as opposed to a command that could not run. */
  readonly isRejection: boolean = false;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a Node system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

const FILE_FAULTS: Record<string, string> = {
  EACCES: 'permission denied',
  EDQUOT: 'the disk quota is used up; free some space and run the same command again',
  EISDIR: 'it is a folder, not a file',
  ENOENT: 'no such file or folder',
  ENOSPC: 'the disk is full; free some space and run the same command again',
  ENOTDIR: 'a part of the path is not a folder',
  EROFS: 'the file system is read-only',
};

export function fileError(action: 'read' | 'write', path: string, cause: unknown): SwarphError {
  if (cause instanceof SwarphError) return cause;
  const reason = FILE_FAULTS[codeOf(cause) ?? ''] ?? messageOf(cause);
  return new SwarphError(`cannot ${action} ${path}: ${reason}`, { cause });
}

/** Gives undefined where the input is unfit, for a reader that may pass over it. A bug is still thrown. */
export function unlessUnfit<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof SwarphError) return undefined;
    throw error;
  }
}
