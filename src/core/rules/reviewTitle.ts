const REVIEW_TITLE =
  /^\s*# [^\n]{0,60}\b(?:code|PR|pull request|copilot)[ -]review(?:er)?s? (?:instructions|guidelines|rules|guide)\b/i;
/** In a file of Copilot's, such a title speaks to its reviewer on GitHub. */
const REVIEW_TOPIC =
  /^\s*# [^\n]{0,80}\breview(?:er)?s? (?:instructions|guidelines|rules|guide|heuristics|checklist|criteria)\b/i;
/** Instructions for GitHub's reviewer open like this, below a title at most. */
const REVIEW_OPENING =
  /^\s*(?:# [^\n]*\n\s*)?(?:When (?:performing|doing) a code review|Review this (?:repository|pull request|PR) as)\b/i;
/** Codex's reviewer on GitHub looks for a section of this name. Here it is the first, below a title at most. */
const REVIEW_SECTION = /^\s*(?:# [^\n]*\n\s*)?(##?) (?:code )?review guidelines[ \t\r]*\n/i;

/** Why such a file's text stays in it, as a clause. */
export const FOR_REVIEW = 'it opens by saying that it is for code review';

/** A title does not move with its text, and coding agents would then take a reviewer's orders for theirs. */
export function hasReviewTitle(text: string): boolean {
  return REVIEW_TITLE.test(text) || REVIEW_OPENING.test(text) || hasOnlyReviewSection(text);
}

function hasOnlyReviewSection(text: string): boolean {
  const [opening, marks = ''] = REVIEW_SECTION.exec(text) ?? [];
  return opening !== undefined && !new RegExp(`^#{1,${marks.length}} `, 'm').test(text.slice(opening.length));
}

/** `body` is the text of the file at `path`, without its front matter. */
export function isForCopilotsReview(path: string, body: string): boolean {
  return path.endsWith('.instructions.md') && (REVIEW_TOPIC.test(body) || hasReviewTitle(body));
}
