import * as vscode from 'vscode';

/** Work that ends sooner shows nothing, since a notification that only flashes cannot be read. */
const QUIET_MILLISECONDS = 400;

/** Shows slow work with a Cancel button, after which the result is undefined at once. */
export function cancellable<T>(title: string, work: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
  const controller = new AbortController();
  const cancelled = new Promise<undefined>((resolve) =>
    controller.signal.addEventListener('abort', () => resolve(undefined)),
  );
  return shown(title, Promise.race([cancelled, work(controller.signal)]), controller);
}

/** Shows slow work that cannot be stopped, such as a write. It has no Cancel button. */
export function uninterrupted<T>(title: string, work: Promise<T>): Promise<T> {
  return shown(title, work);
}

function shown<T>(title: string, work: Promise<T>, controller?: AbortController): Promise<T> {
  const options = { title, location: vscode.ProgressLocation.Notification, cancellable: controller !== undefined };
  const timer = setTimeout(() => {
    void vscode.window.withProgress(options, (_, token) => {
      token.onCancellationRequested(() => controller?.abort());
      return Promise.allSettled([work]);
    });
  }, QUIET_MILLISECONDS);
  return work.finally(() => clearTimeout(timer));
}
