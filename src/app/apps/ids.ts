import { APPS } from '../../core/connect/apps';
import { HOSTS } from '../../core/rules/hosts/hosts';

/** For a front end's help and completion: those that rules can be synced to, and those that can be connected. */
export const AGENT_IDS = HOSTS.map(({ id }) => id);
export const APP_IDS = APPS.map(({ id }) => id);
