import { grouped } from '../text/figures';

/** For a bundle, and for the branch of a remote. */
export const MAX_SHARED_BYTES = 100 * 1024 * 1024;
export const MAX_SHARED_FILES = 100_000;
export const TOO_LARGE = `past the limit of 100 MiB and ${grouped(MAX_SHARED_FILES)} files`;
