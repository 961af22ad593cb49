import type { Connection } from 'vscode-languageserver/node';
import type { Requests, ServerNotifications } from '../protocol/messages';

export function answer<Name extends keyof Requests>(
  connection: Connection,
  name: Name,
  handler: (params: Requests[Name]['params']) => Requests[Name]['result'] | Promise<Requests[Name]['result']>,
): void {
  connection.onRequest(name as string, (params: Requests[Name]['params']): unknown => handler(params));
}

export function notify<Name extends keyof ServerNotifications>(
  connection: Connection,
  name: Name,
  params: ServerNotifications[Name],
): void {
  void connection.sendNotification(name, params);
}
