import * as vscode from 'vscode';
import type { Row } from '../../protocol/rows';
import { Owner } from '../disposables';
import { unsavedFiles } from '../ui/workbench';
import { toItem } from './rowItems';

/** A row in a view. It stays the same object for as long as its row is there. */
export interface Node {
  readonly id: string;
  readonly parent?: Node;
  row: Row;
  item: vscode.TreeItem;
  /** Undefined until the editor asks for them. */
  children?: Node[];
  /** The children of a row that has a `memoryDir`, and the `age` of the tree when they were asked for. */
  fetched?: { readonly rows: readonly Row[]; readonly age: number };
  closed?: boolean;
}

export interface RowSource {
  /** `open` has the keys of the rows whose children are wanted, beyond those that start expanded. */
  top(open: readonly string[]): Promise<readonly Row[]>;
  /** The children of a row that has a `memoryDir`. */
  memory?(memoryDir: string): Promise<readonly Row[]>;
  /** The view's commands work on several selected rows. */
  readonly selectsMany?: boolean;
}

/**
 * A side bar view of the server's rows. While the editor redraws a row it forgets those below it, and a click on one
 * of their buttons is refused. So rows are fetched first, and only what differs is redrawn.
 */
export class RowTree extends Owner implements vscode.TreeDataProvider<Node> {
  private readonly changed = this.own(new vscode.EventEmitter<Node[] | undefined>());
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: vscode.TreeView<Node>;
  private readonly open = new Set<string>();
  private unsaved = unsavedFiles();
  private rows?: readonly Row[];
  private roots?: Node[];
  /** Counts the times that the rows may have changed. */
  private age = 0;
  private fetchedAge = -1;
  private running: Promise<void> = Promise.resolve();
  private queued?: Promise<void>;

  constructor(
    viewId: string,
    private readonly source: RowSource,
    dragAndDropController?: vscode.TreeDragAndDropController<Node>,
  ) {
    super();
    this.view = this.own(
      vscode.window.createTreeView(viewId, {
        treeDataProvider: this,
        showCollapseAll: true,
        canSelectMany: source.selectsMany,
        dragAndDropController,
      }),
    );
    this.own(this.view.onDidChangeVisibility(({ visible }) => visible && this.catchUp()));
    this.own(this.view.onDidCollapseElement(({ element }) => this.setClosed(element, true)));
    this.own(this.view.onDidExpandElement(({ element }) => this.setClosed(element, false)));
    const { onDidChangeTextDocument, onDidSaveTextDocument, onDidCloseTextDocument } = vscode.workspace;
    for (const event of [onDidChangeTextDocument, onDidSaveTextDocument, onDidCloseTextDocument]) {
      this.own(event(() => this.noteUnsaved()));
    }
  }

  /** The rows may have changed. A hidden view asks when it is shown. */
  doubt(): void {
    this.age++;
    if (this.view.visible) void this.catchUp();
  }

  /** Asks now, even if the view is hidden. */
  update(): Promise<void> {
    this.age++;
    return this.catchUp();
  }

  async getChildren(parent?: Node): Promise<Node[]> {
    if (!parent) {
      if (!this.rows) await this.running;
      if (!this.rows || !this.view.visible) await this.catchUp();
      this.roots ??= this.nodesFor(this.rows ?? []);
      return this.roots;
    }
    if (parent.row.folded) {
      this.open.add(parent.row.key);
      await this.update();
    }
    if (!parent.fetched || !this.view.visible) await this.fetchMemory(parent);
    parent.children ??= this.nodesFor(rowsBelow(parent), parent);
    return parent.children;
  }

  getTreeItem({ item }: Node): vscode.TreeItem {
    return item;
  }

  /** One request at a time: changes that arrive meanwhile share the next. */
  private catchUp(): Promise<void> {
    this.queued ??= this.running.then(() => {
      this.queued = undefined;
      this.running = this.fetch();
      return this.running;
    });
    return this.queued;
  }

  private async fetch(): Promise<void> {
    const { age } = this;
    const isOutdated = age !== this.fetchedAge;
    const shown = (nodes: readonly Node[] = []): Node[] =>
      nodes.flatMap((node) => (node.children && !node.closed ? [node, ...shown(node.children)] : []));
    const [rows] = await Promise.all([
      isOutdated ? this.source.top([...this.open]) : this.rows,
      ...shown(this.roots).map((node) => this.fetchMemory(node)),
    ]);
    [this.rows, this.fetchedAge] = [rows, age];
    this.redraw();
  }

  private async fetchMemory(node: Node): Promise<void> {
    const { age } = this;
    const { memoryDir } = node.row;
    if (memoryDir && node.fetched?.age !== age)
      node.fetched = { age, rows: (await this.source.memory?.(memoryDir)) ?? [] };
  }

  private setClosed(node: Node, closed: boolean): void {
    node.closed = closed;
    if (!closed && node.fetched && node.fetched.age !== this.age) void this.catchUp();
  }

  private redraw(): void {
    const before = this.roots;
    if (!before) return;
    const changed: Node[] = [];
    this.roots = this.nodesFor(this.rows ?? [], undefined, before, changed);
    // One event, since the editor holds back for 200 ms any that follows another.
    if (!areSame(before, this.roots)) this.changed.fire(undefined);
    else if (changed.length > 0) this.changed.fire(changed);
  }

  /** Takes over the nodes of `known` whose rows are still there, and adds to `changed` those that need a redraw. */
  private nodesFor(rows: readonly Row[], parent?: Node, known: readonly Node[] = [], changed: Node[] = []): Node[] {
    const byId = new Map(known.map((node) => [node.id, node]));
    return rows.map((row) => {
      // A key may be a line or a number, and a click on what was there must not reach what has taken its place.
      const id = `${parent?.id ?? ''}\n${row.key}\n${row.label}`;
      const unsaved = row.target !== undefined && this.unsaved.includes(vscode.Uri.file(row.target.path).fsPath);
      const item = toItem(id, row, unsaved);
      const node = byId.get(id);
      if (!node) return { id, parent, row, item };
      const { children } = node;
      const looksSame = JSON.stringify(item) === JSON.stringify(node.item);
      [node.row, node.item] = [row, item];
      const below: Node[] = [];
      node.children = children && !node.row.folded ? this.nodesFor(rowsBelow(node), node, children, below) : undefined;
      changed.push(...(looksSame && areSame(children, node.children) ? below : [node]));
      return node;
    });
  }

  private noteUnsaved(): void {
    const unsaved = unsavedFiles();
    if (areSame(unsaved, this.unsaved)) return;
    this.unsaved = unsaved;
    this.redraw();
  }
}

function rowsBelow({ row, fetched }: Node): readonly Row[] {
  return fetched?.rows ?? row.children ?? [];
}

function areSame<T>(one: readonly T[] = [], other: readonly T[] = []): boolean {
  return one.length === other.length && one.every((value, at) => value === other[at]);
}
