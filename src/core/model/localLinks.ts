import { type FileLink, livingLink, writtenLinks } from './noteLinks';
import type { World } from './world';

export interface LocalLink extends FileLink {
  readonly isAlive: boolean;
}

/** Each link to a file or folder, and whether it is alive. An agent works in `projectRoot`, so it also follows a link from there. */
export function localLinks(world: World, path: string, text: string, projectRoot?: string): LocalLink[] {
  return writtenLinks(world, path, text).map((written) => {
    const living = livingLink(world, written, projectRoot ? [projectRoot] : []);
    return { ...(living ?? written.link), isAlive: living !== undefined };
  });
}
